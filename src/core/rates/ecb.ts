/** The European Central Bank's tables: a row per day, and a column per currency in units per euro. */
import { ambiguousMarkOf, amountOf, type DecimalMark, expanded, provenMarkOf } from '../clean/numeral.ts';
import { isMissing, simplified } from '../clean/text.ts';
import { inferDateOrder, readTime } from '../clean/time.ts';
import { dayOf } from '../days.ts';
import { LarderError } from '../errors.ts';
import type { BadEntry, Entry, RecordEntry } from '../formats/entry.ts';
import type { RawRecord } from '../values.ts';
import { addQuote, type Quotes } from './quotes.ts';
import { isCurrencyCode, meaningsOf } from './typed.ts';

const ALWAYS_QUOTED = ['USD', 'JPY', 'GBP', 'CHF', 'DKK', 'SEK', 'NOK', 'CZK', 'HUF', 'PLN', 'AUD', 'CAD'];
const UNNAMED = /^(?:column_\d+|unnamed: \d+)?$/i;
const PLAIN = { '.': /^ ?\d+(?:\.\d+)?$/, ',': /^ ?\d+(?:,\d+)?$/ };

/** The krone is pegged to the euro, which tells rates per euro from the prices of anything else. */
const isKronePeg = (rate: number) => Math.abs(rate / 7.46038 - 1) <= 0.0225;

interface Layout {
  date: string;
  currencies: [column: string, code: string][];
}

/** Undefined unless the columns are a date and currencies other than the euro, and nothing else. */
function layoutOf(record: RawRecord = {}): Layout | undefined {
  const columns = Object.keys(record).filter((name) => !UNNAMED.test(name));
  const date = columns.find((name) => /^date$/i.test(name.trim()));
  const currencies = columns
    .filter((name) => name !== date)
    .map((name): [string, string] => [name, name.trim().toUpperCase()]);
  const codes = currencies.map(([, code]) => code);
  // The history has currencies that are long gone.
  const areCurrencies =
    codes.every((code) => /^[A-Z]{3}$/.test(code) && code !== 'EUR') &&
    codes.filter(isCurrencyCode).length > codes.length / 2;
  return date !== undefined && areCurrencies ? { date, currencies } : undefined;
}

/** The columns alone do not tell: a scrape of the gold price by currency has the same. */
export function isEcbFile(name: string, [first]: readonly RawRecord[]): boolean {
  const columns = new Map(layoutOf(first)?.currencies.map(([column, code]) => [code, column]));
  if (columns.size === 0) return false;
  if (/eurofxref[^/]*$/i.test(name)) return true;
  const krone = String(first?.[columns.get('DKK') ?? '']);
  return ALWAYS_QUOTED.every((code) => columns.has(code)) && meaningsOf(krone).some(isKronePeg);
}

/** Refuses the whole table for one value that it cannot trust, since a missing rate would go unseen. */
export function readEcbTable(entries: readonly Entry[]): Quotes {
  const rows = entries.filter((entry) => 'record' in entry);
  const layout = layoutOf(rows[0]?.record);
  if (!layout) {
    throw new LarderError(
      'It is not a table of rates: a Date column, and one per currency in units per euro.',
    );
  }
  // Notes around the table are harmless, but a row that starts with a date is a day's rates.
  const broken = entries.find((entry): entry is BadEntry => 'reason' in entry && /^\W*\d/.test(entry.text));
  if (broken) throw new LarderError(`Line ${broken.line} cannot be read. ${broken.reason}.`);

  const dated = rows.filter(({ record }) => layout.currencies.some(([column]) => !isMissing(record[column])));
  const dayIn = dayReader(dated, layout);
  const decimal = decimalMarkOf(dated, layout);
  const quotes: Quotes = new Map();
  for (const row of dated) {
    const day = dayIn(row);
    for (const [column, code] of layout.currencies) {
      const rate = rateIn(row.record[column], decimal);
      if (rate === null) continue;
      if (!(rate > 0) || (code === 'DKK' && !isKronePeg(rate)))
        throw badCell(row, column, `is not a rate in ${code} per euro`);
      addQuote(quotes, code, day, rate);
    }
  }
  return quotes;
}

function dayReader(rows: RecordEntry[], { date }: Layout): (row: RecordEntry) => number {
  const dates = rows.map(({ record }) => String(record[date]));
  const { order, ambiguous } = inferDateOrder(dates.filter((text) => !/^\d{4}-/.test(text)));
  if (ambiguous)
    throw new LarderError(`"${ambiguous}" could put the day or the month first. ${USE_ORIGINAL}`);
  return (row) => {
    const time = readTime(row.record[date], { order });
    if (typeof time !== 'number') throw badCell(row, date, 'is not a date');
    return dayOf(time);
  };
}

/** Only unambiguous values count: the conventions of prices do not apply to rates. */
function decimalMarkOf(rows: RecordEntry[], { currencies }: Layout): DecimalMark {
  let doubt: string | undefined;
  for (const { record } of rows) {
    const texts = currencies.map(([column]) => record[column]).filter((cell) => typeof cell === 'string');
    const proven = texts.map(simplified).map(provenMarkOf).find(Boolean);
    if (proven) return proven;
    doubt ??= texts.map(simplified).find(ambiguousMarkOf);
  }
  if (doubt)
    throw new LarderError(`"${doubt}" could have a decimal mark or a thousands separator. ${USE_ORIGINAL}`);
  return '.';
}

/** Null where the bank gave none, and NaN for what is no number. */
function rateIn(cell: unknown, decimal: DecimalMark): number | null {
  if (typeof cell === 'number') return cell;
  if (cell === 'N/A') return null;
  const text = String(cell);
  if (PLAIN[decimal].test(text)) return Number(decimal === '.' ? text : text.replace(',', '.'));
  if (isMissing(cell)) return null;
  return Number(/e/i.test(text) ? expanded(text.trim()) : amountOf(simplified(text), decimal));
}

const USE_ORIGINAL = 'Use the file as the ECB publishes it.';

const badCell = ({ line, record }: RecordEntry, column: string, fault: string) =>
  new LarderError(
    `"${String(record[column]).trim().slice(0, 40)}" on line ${line} ${fault}. ${USE_ORIGINAL}`,
  );
