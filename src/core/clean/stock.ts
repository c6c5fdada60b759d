import { readBoolean } from './boolean.ts';
import { IN_STOCK, LATER, NEARLY, NEGATION, NEGATION_AFTER, OUT_OF_STOCK, QUANTITY } from './stock-words.ts';
import { simplified } from './text.ts';
import { foldCase } from './words.ts';

const MAX_CELL_LENGTH = 1000;
const CLAUSE_END = /[.,](?!\d)|[;!|()。、]| [-–—] /;
const BARE_COUNT = /^[>≥]?=? ?(-?\d[\d.,]*) ?\+?$/;
/** A number that is no price, percentage or delivery time. */
const COUNT =
  /(?<![\d.,]|\p{Sc} ?)\d+(?:[.,]\d+)?(?![\d.,]|-\d| ?(?:%|\p{Sc}|(?:business |working )?(?:day|week|hour|tag|werktag|jour|dia)))/u;
/** Sales talk that uses the words of stock. */
const IRRELEVANT =
  /\b(?:sold (?:by|and|as|in|per)|vend(?:u|ido) (?:par|por|et|y|e)|ships (?:from|to)|order soon|from \d+ sellers)\b|\d\+? sold\b(?! out)/g;
const LEVEL = /^(?:stock(?: level)?: )?(?:very )?(?:low|high|limited|plenty|△)$/;

/** Whether a thing can be bought now. Null where the value is empty, and undefined where it does not say. */
export function readStock(raw: unknown): boolean | null | undefined {
  const answer = readBoolean(raw);
  if (answer !== undefined) return answer;
  if (typeof raw === 'number' || typeof raw === 'bigint') return raw > 0;
  if (Array.isArray(raw))
    return readStock(raw.filter((part) => typeof part !== 'object').join(' ')) ?? undefined;
  if (typeof raw !== 'string' || raw.length > MAX_CELL_LENGTH) return undefined;
  const text = wordsOf(raw);
  const count = BARE_COUNT.exec(text)?.[1];
  if (count) return isPositive(count);
  if (LEVEL.test(text)) return true;
  // The first statement is about the thing itself, and later ones about other sizes or branches.
  for (const clause of text.split(CLAUSE_END)) {
    const stated = stockIn(clause);
    if (stated !== undefined) return stated && !/\(0(?: [^)]*)?\)/.test(text);
  }
  return undefined;
}

/** Codes such as `https://schema.org/InStock` and `OUT_OF_STOCK` read as the words they are made of. */
function wordsOf(raw: string): string {
  const spaced = simplified(raw.replace(/<[^<>]*>|&nbsp;/g, ' '))
    .replace(/^(?:https?:\/\/)?(?:www\.)?schema(?:\.org\/|:)/i, '')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=\p{L})[-_](?=\p{L})/gu, ' ')
    .replaceAll('’', "'");
  return foldCase(spaced).replace(IRRELEVANT, ' ');
}

const isPositive = (count: string) => !count.startsWith('-') && /[1-9]/.test(count);

function stockIn(clause: string): boolean | undefined {
  const [, label = '', value = ''] = /^([^:?]*)[:?](.*)$/.exec(clause) ?? [];
  const answer = readBoolean(value);
  if (typeof answer !== 'boolean' || /\d/.test(value)) return statementIn(clause);
  return answer === (statementIn(label) ?? true);
}

function statementIn(clause: string): boolean | undefined {
  const lacking = OUT_OF_STOCK.exec(clause);
  if (lacking) return NEARLY.test(clause) || /\bnot $/.test(clause.slice(0, lacking.index));
  const having = IN_STOCK.exec(clause);
  const counted = having ?? QUANTITY.exec(clause);
  if (!counted) return undefined;
  if (isNegated(clause, counted) || (having && LATER.test(clause))) return false;
  const count = COUNT.exec(clause)?.[0];
  if (count) return isPositive(count);
  return having ? true : undefined;
}

function isNegated(clause: string, { index, 0: phrase }: RegExpExecArray): boolean {
  const wordsBefore = clause.slice(0, index).trim().split(' ').slice(-3).join(' ');
  const negated = NEGATION.test(wordsBefore.replace(/plus (?:que|de \d)/, ''));
  return negated || NEGATION_AFTER.test(clause.slice(index + phrase.length));
}
