import { amountOf, type DecimalMark, expanded, NUMERAL, shifted } from './numeral.ts';
import { MAGNITUDES } from './price-words.ts';
import { isMissing, simplified } from './text.ts';

const NUMERALS = new RegExp(NUMERAL, 'gu');
/** The scale of a rating, and the power in a unit such as `m2`, are not second numbers. */
const NOT_THE_NUMBER =
  /(?<=\d) ?(?:\/|out of|of|von|sur|de|su|van|z|из) ?(?:5|10|100)(?:[.,]0)?(?![\d/.,])|(?<=[\d ](?:[ck]?m|ft|м))[23]\b/giu;
const MAX_CELL_LENGTH = 200;

/**
 * The one number in a cell such as `4.5`, `(1,204)`, `56 m²` or `1.2k sold`.
 * Null where the cell is empty, and undefined where it has no number, several, or one that a double cannot hold.
 * With no `decimal`, a point is a decimal point: coordinates and weights often have three digits after it.
 */
export function readNumber(raw: unknown, decimal?: DecimalMark): number | null | undefined {
  if (isMissing(raw)) return null;
  if (typeof raw === 'number') return Number.isFinite(raw) ? raw + 0 : undefined;
  if (Array.isArray(raw)) return raw.length === 1 ? readNumber(raw[0], decimal) : undefined;
  if (typeof raw !== 'string' && typeof raw !== 'bigint') return undefined;
  const text = simplified(String(raw)).replace(/[−–]/g, '-').replace(/[’٬]/g, "'").replaceAll('٫', '·');
  if (text.length > MAX_CELL_LENGTH) return undefined;
  if (/\de/i.test(text) && expanded(text)) return readNumber(Number(expanded(text)));
  const amount = onlyAmountIn(text.replace(NOT_THE_NUMBER, ''), decimal ?? '.');
  const number = Number(amount);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number + 0 : undefined;
}

function onlyAmountIn(text: string, decimal: DecimalMark): string | undefined {
  const [found, another] = text.matchAll(NUMERALS);
  if (!found || another) return undefined;
  const before = text.slice(0, found.index);
  const amount = amountOf(found[0], decimal);
  if (amount === undefined || /[a-z]-?$/i.test(before)) return undefined;
  const sign = /-\p{Sc}?$/u.test(before) ? '-' : '';
  return sign + shifted(amount, powerOf(text.slice(found.index + found[0].length)));
}

function powerOf(after: string): number {
  const word = /^ ?([万萬億亿千만천억]|\p{L}+)/u.exec(after)?.[1] ?? '';
  // A spaced or small `m` is metres, and a spaced `K` is kelvins.
  if (/^[km]$/i.test(word) && (word === 'm' || after.startsWith(' '))) return 0;
  return MAGNITUDES.get(word.toLowerCase()) ?? 0;
}
