/** Turns a formula into closures over a record's values. It has no loops, so its time is bounded by its length. */

import type jsep from 'jsep';
import type { LookupTable } from '../lookups/table.ts';
import type { FieldType } from '../recipe/field-types.ts';
import { moneyOf, type Value } from '../values.ts';
import { call, converted, type Expression, KIND_NAMES, literal, workedOut } from './calls.ts';
import { conversionsIn, type Notation } from './conversions.ts';
import { Failure, FormulaFault } from './errors.ts';
import { fromMoney, fromNumber } from './exact.ts';
import { functionsIn } from './functions.ts';
import { LOOKUP_FUNCTIONS, lookupCall } from './lookup-functions.ts';
import { OPERATORS } from './operators.ts';
import type { Kind, Term } from './signature.ts';
import { type Node, parseFormula, SYNONYMS, startOf, textOf } from './syntax.ts';
import { tablesIn } from './table-names.ts';

export const KINDS: Record<FieldType, Kind> = {
  text: 'text',
  url: 'text',
  json: 'text',
  money: 'number',
  number: 'number',
  stock: 'boolean',
  boolean: 'boolean',
  time: 'time',
};

export interface Formula extends Expression {
  /** The index of each field that it uses, and where it first does. */
  uses: Map<number, number>;
  /** Where its first lookup is. */
  lookupAt?: number;
}

export const FUNCTION_NAMES = ['if', ...Object.keys(functionsIn({})), ...LOOKUP_FUNCTIONS.keys()];

/** `fields` are in the order of a record's values. Throws a `FormulaFault`. */
export function compile(
  formula: string,
  fields: readonly { name: string; type: FieldType }[],
  notation: Notation,
  tables?: readonly LookupTable[],
): Formula {
  const [conversions, functions] = [conversionsIn(notation), functionsIn(notation)];
  const uses = new Map<number, number>();
  let lookupAt: number | undefined;

  function fieldNamed(wanted: string, at: number): Expression {
    const index = fields.findIndex(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    const { type } = fields[index] ?? {};
    if (!type) throw new FormulaFault(`the recipe has no field "${wanted}"`, at);
    if (!uses.has(index)) uses.set(index, at);
    return { kind: KINDS[type], at, evaluate: (values) => termOf(values[index] ?? null, type) };
  }

  function called(callee: jsep.Expression, given: Expression[], at: number): Expression {
    if (callee.type !== 'Identifier') throw new FormulaFault('a function is written as lower(name)', at);
    const name = String(callee.name).toLowerCase();
    if (name === 'if') {
      const [test, yes, no = literal(undefined, at, null), extra] = given;
      if (!test || !yes || extra) throw new FormulaFault('if takes a condition and one or two values', at);
      return choice(test, yes, no);
    }
    if (LOOKUP_FUNCTIONS.has(name)) return lookup(name, given, at);
    const signatures = Object.hasOwn(functions, name) && functions[name];
    if (!signatures) throw new FormulaFault(`there is no function "${name}"`, at);
    return call(name, signatures, given, conversions, at);
  }

  function lookup(name: string, given: Expression[], at: number): Expression {
    const [table] = given;
    // What replays when a table changes is found from the formula's text alone.
    if (table?.isLiteral && !tablesIn(formula).includes(String(table.evaluate([])).toLowerCase()))
      throw new FormulaFault("a table is named in quotes, as in 'costs'", table.at);
    lookupAt ??= at;
    return lookupCall({ name, given, at }, tables, conversions);
  }

  function operation(written: string, given: Expression[], at: number): Expression {
    const operator = SYNONYMS[written] ?? written;
    const [left, right] = given;
    if (left && right && operator === '??') return fallback(left, right);
    if (left && right && (operator === '&&' || operator === '||'))
      return logical(left, right, operator === '||');
    const signatures = OPERATORS[operator];
    if (!signatures) throw new FormulaFault(`there is no operator ${written}`, at);
    if (operator === '+' && left?.isUnknown && right?.isUnknown) return left;
    // '1' + 2 could be 3 or '12', so the formula has to say.
    return call(
      written,
      signatures,
      given,
      operator === '+' ? [] : conversions.filter(({ gives }) => gives !== 'text'),
      at,
    );
  }

  function visit(expression: jsep.Expression): Expression {
    const node = expression as Node;
    const at = startOf(node);
    switch (node.type) {
      case 'Literal':
        return literalOf(node, at);
      case 'Identifier':
        return fieldNamed(node.name, at);
      case 'CallExpression':
        return called(node.callee, node.arguments.map(visit), at);
      case 'UnaryExpression':
        return operation(node.operator, [visit(node.argument)], at);
      case 'BinaryExpression':
        return operation(node.operator, [visit(node.left), visit(node.right)], at);
      case 'ConditionalExpression':
        return choice(visit(node.test), visit(node.consequent), visit(node.alternate));
      case 'Compound':
      case 'SequenceExpression': {
        const [first, second] = node.type === 'Compound' ? node.body : node.expressions;
        if (!first) throw new FormulaFault('there is nothing to work out', at);
        throw new FormulaFault(
          'an operator such as + - * / is missing, or a number has a comma for its point',
          second ? startOf(second as Node) : at,
        );
      }
      default:
        throw new FormulaFault('only fields, values, operators and functions can be used', at);
    }
  }

  const expression = visit(parseFormula(formula));
  return { ...expression, uses, lookupAt };
}

function termOf(value: Value, type: FieldType): Term {
  if (value === null) return null;
  const amount = type === 'money' && moneyOf(value);
  if (amount) return fromMoney(amount);
  return type === 'number' ? fromNumber(Number(value)) : value;
}

function literalOf(node: jsep.Literal, at: number): Expression {
  const { value } = node;
  if (typeof value === 'string') return literal('text', at, textOf(node));
  if (typeof value === 'boolean') return literal('boolean', at, value);
  if (typeof value !== 'number') return literal(undefined, at, null);
  return workedOut('number', at, () => {
    if (!(value <= Number.MAX_SAFE_INTEGER)) throw new Failure('a number has too many digits');
    return fromNumber(value);
  });
}

function condition(given: Expression): Expression['evaluate'] {
  if (converted(given, 'boolean', [])) return given.evaluate;
  throw new FormulaFault('a condition is needed, such as price > 10 or name != null', given.at);
}

function sharedKind(a: Expression, b: Expression): Kind | undefined {
  if (a.kind && b.kind && a.kind !== b.kind)
    throw new FormulaFault(
      `this is ${KIND_NAMES[b.kind]}, but the value before it is ${KIND_NAMES[a.kind]}`,
      b.at,
    );
  return a.kind ?? b.kind;
}

const isUnknown = (a: Expression, b: Expression) => !(a.kind ?? b.kind) && (a.isUnknown || b.isUnknown);

/** What is unknown is neither true nor false, so it chooses neither side. */
function choice(test: Expression, yes: Expression, no: Expression): Expression {
  const holds = condition(test);
  return {
    kind: sharedKind(yes, no),
    isUnknown: isUnknown(yes, no),
    at: test.at,
    evaluate(values) {
      const answer = holds(values);
      return answer === null ? null : (answer ? yes : no).evaluate(values);
    },
  };
}

const fallback = (first: Expression, second: Expression): Expression => ({
  kind: sharedKind(first, second),
  isUnknown: isUnknown(first, second),
  at: first.at,
  evaluate: (values) => first.evaluate(values) ?? second.evaluate(values),
});

/** As in SQL: one side that is `decisive` settles it, even if the other is unknown. */
function logical(left: Expression, right: Expression, decisive: boolean): Expression {
  const [first, second] = [condition(left), condition(right)];
  return {
    kind: 'boolean',
    at: left.at,
    evaluate(values) {
      const one = first(values);
      const other = one === decisive ? one : second(values);
      return other === decisive || one !== null ? other : null;
    },
  };
}
