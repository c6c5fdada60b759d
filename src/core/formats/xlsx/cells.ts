import { isCurrency } from '../../clean/currency.ts';
import { DAY } from '../../days.ts';
import type { Cell } from '../table/row.ts';
import type { Attributes } from './xml.ts';

const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const LAST_DAY = 2_957_003;
/** Excel computes with doubles and shows this many digits, so 0.1 + 0.2 is 0.3 to its user. */
const SHOWN_DIGITS = 15;

/** What a cell's number format says that its number is. */
export interface Style {
  isDate: boolean;
  currency: string | undefined;
}

/** What a workbook's cells refer to. */
export interface Lookups {
  strings: string[];
  styles: Style[];
  countsFrom1904: boolean;
}

export function styleOf(id: number, code: string | undefined): Style {
  const literals = [...(code ?? '').matchAll(/\[\$([^\]-]*)|"([^"]*)"|(\p{Sc})/gu)];
  const signs = literals.map((groups) => groups.slice(1).join('').trim());
  return { isDate: isDateFormat(id, code), currency: signs.find(isCurrency) };
}

function isDateFormat(id: number, code: string | undefined): boolean {
  if (code !== undefined) {
    const placeholders = code.replace(/"[^"]*"|\[[^[\]]*\]|[\\_*].|(?<=s)[.,]0+/g, '');
    return /[ymdhs]/i.test(placeholders) && !/[#0?]|General/i.test(placeholders);
  }
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

export function unescapeText(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

export function cellOf(text: string, { t: type = 'n', s: style = '0' }: Attributes, lookups: Lookups): Cell {
  if (text === '') return '';
  if (type === 's') return lookups.strings[Number(text)] ?? '';
  if (type === 'b') return text === '1' || text === 'true';
  const number = Number(text);
  if (type !== 'n' || !Number.isFinite(number)) return unescapeText(text);
  const { isDate, currency } = lookups.styles[Number(style)] ?? {};
  if (isDate && number >= 0 && number <= LAST_DAY) return dateOf(number, lookups);
  // Two decimals or four, since three could be taken for thousands.
  if (currency) return `${number.toFixed(4).replace(/00$/, '')} ${currency}`;
  if (!Number.isInteger(number)) return Number(number.toPrecision(SHOWN_DIGITS));
  return Number.isSafeInteger(number) || !/^-?\d+$/.test(text) ? number : text;
}

/** ISO text with no zone, since a sheet has none. */
function dateOf(days: number, { countsFrom1904 }: Lookups): string {
  const time = (countsFrom1904 ? EPOCH_1904 : EPOCH_1900) + Math.round(days * DAY);
  const text = new Date(time).toISOString().replace(/(?:\.000)?Z$/, '');
  const [date = '', timeOfDay = ''] = text.split('T');
  if (days < 1) return timeOfDay;
  return Number.isInteger(days) ? date : text;
}
