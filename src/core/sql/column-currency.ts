import { MONEY_TYPE } from './declaration.ts';
import { type Definition, definitionsIn, split, type Term, termsOf } from './expressions.ts';
import type { SqlTable } from './schema.ts';

export interface Query {
  sql: string;
  tables: readonly SqlTable[];
}

export interface ColumnCurrency {
  /** The currency of all its values. */
  code?: string;
  /** Or the column that gives each row's. */
  column?: string;
  /** False for a count, a rating or a percentage, which has no currency even if its row has. */
  isAmount: boolean;
}

/** What an expression is computed from. */
interface Inputs {
  /** The stored amounts that it takes as they are. */
  amounts: string[];
  hasPlainNumber: boolean;
  /** What it converts to, as written: a string, a column, or nothing where that is not known. */
  targets: Set<string>;
}

const NO_AMOUNT = /(^|_)(pct|percent|percentage|share|ratio|count)(_|$)/;
/** Only codes that are no words, since `price_all` is not in Albanian lek. */
const NAMED_CURRENCY =
  /(?:^|[_ ])(eur|usd|gbp|chf|jpy|cny|inr|cad|aud|nzd|sek|nok|dkk|pln|czk|huf|brl|mxn|krw)(?:os?)?$/;
const GIVES_PLAIN_NUMBER = /^(count|count_star|count_if|percent_change|row_number|rank|dense_rank)$/;
/** Their brackets choose rows, and add nothing to the value. */
const CHOOSES_ROWS = /^(filter|over)$/;

/** The currency of one of a result's columns. Its neighbours' names do not tell, since it may have been converted. */
export function currencyOfColumn(
  name: string,
  columns: readonly { name: string }[],
  query: Query,
): ColumnCurrency {
  const names = columns.map((column) => column.name);
  const definitions = definitionsIn(termsOf(query.sql));
  const lowered = name.toLowerCase();
  const { amounts, hasPlainNumber, targets } = inputsOf(lowered, definitions, query.tables);
  const present = (wanted: string[]) =>
    wanted.flatMap((one) => names.filter((other) => other.toLowerCase() === one))[0];
  const own = [`${lowered}_currency`, 'currency'];

  if (targets.size > 0) {
    if (NO_AMOUNT.test(lowered)) return { isAmount: false };
    const stated = own.filter((one) =>
      definitions.some(({ name, expression }) => name === one && codeIn(expression.join(' '))),
    );
    const column = present([...targets, ...stated]);
    const code = codeIn([...targets].join()) ?? codeInName(lowered);
    return { isAmount: true, ...(column ? { column } : { code }) };
  }
  const code = present([`${lowered}_currency`]) ? undefined : codeInName(lowered);
  if (code) return { isAmount: true, code };
  const column =
    present([`${lowered}_currency`, ...amounts.map((amount) => `${amount}_currency`), 'currency']) ??
    names.find((other) => /_currency$/i.test(other));
  return { isAmount: !NO_AMOUNT.test(lowered) && (amounts.length > 0 || !hasPlainNumber), column };
}

const codeIn = (literal: string) => /^'([a-z]{3})'$/.exec(literal)?.[1]?.toUpperCase();
const codeInName = (name: string) => NAMED_CURRENCY.exec(name)?.[1]?.toUpperCase();

function inputsOf(column: string, definitions: Definition[], tables: readonly SqlTable[]): Inputs {
  const types = new Map(
    tables.flatMap(({ columns }) => columns.map(({ name, type }) => [name.toLowerCase(), type])),
  );
  const inputs: Inputs = { amounts: [], hasPlainNumber: false, targets: new Set() };
  const followed = new Set<Definition>();

  function visitName(name: string, scope?: Term[]): void {
    const type = types.get(name);
    // Within one SELECT, a table's column wins over an alias of the same name.
    const defined = definitions.filter((one) => one.name === name && !(type && one.scope === scope));
    const next = defined.find((one) => !followed.has(one));
    if (next) {
      followed.add(next);
      visit(next.expression, next.scope);
    } else if (name === 'price_eur' && !types.has('price_eur_currency')) inputs.targets.add("'eur'");
    else if (type === MONEY_TYPE || name === 'price_cents') inputs.amounts.push(name);
    else if (type && /INT|DOUBLE|DECIMAL/.test(type)) inputs.hasPlainNumber = true;
  }

  function visit(terms: Term[], scope?: Term[]): void {
    terms.forEach((term, index) => {
      const before = String(terms[index - 1]);
      if (typeof term === 'string') {
        if (!Array.isArray(terms[index + 1])) visitName(term, scope);
      } else if (before === 'in_currency') inputs.targets.add(split(term, /^,$/)[2]?.join(' ') ?? '');
      else if (before === 'per_euro') inputs.targets.add('');
      else if (GIVES_PLAIN_NUMBER.test(before)) inputs.hasPlainNumber = true;
      else if (!CHOOSES_ROWS.test(before)) visit(term, scope);
    });
  }

  // A column with no alias is named by its expression.
  visit(definitions.some(({ name }) => name === column) ? [column] : termsOf(column));
  return inputs;
}
