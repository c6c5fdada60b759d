/** A column per date: `product,2024-01-01,2024-01-02`. */
import { isMissing } from '../../clean/text.ts';
import type { RawRecord } from '../../values.ts';
import {
  distanceFromPrice,
  isAmount,
  isNear,
  keyIsOnly,
  mostly,
  namesACurrency,
  namesAPrice,
  usualRatio,
} from './columns.ts';
import { type DateLabel, dateLabelOf, roughTime } from './dates.ts';
import { guessParent } from './guess-parent.ts';
import { type DatedPrice, withPastPrices } from './past-prices.ts';
import { keysIn, valueAt } from './paths.ts';
import { type Piece, Unusable } from './piece.ts';
import type { ShapeOf } from './shape.ts';

type DateColumns = ShapeOf<'column-per-date'>;
type Layout = Omit<DateColumns, 'kind' | 'parent'>;
type Column = DateLabel & { key: string };

const CELLS_CHECKED = 300;

export function guessDateColumns(records: readonly RawRecord[], name: string): DateColumns | undefined {
  const keys = keysIn(records);
  const dated = keys.flatMap((key) => {
    const label = dateLabelOf(key);
    return label ? [{ key, ...label }] : [];
  });
  if (dated.length === 0) return undefined;
  const years = areYears(dated) && dated.length < keys.length;
  const columns = dated.filter(({ doubt }) => years || doubt !== 'year');
  const layout = { fields: fieldsOf(columns), years, shortYears: areShortYears(columns) };
  const priced = columns.filter(({ beside }) => fieldOf(beside, layout)?.isPrice);
  const cells = records.flatMap((record) => priced.map(({ key }) => record[key]));
  const filled = cells.slice(0, 20 * CELLS_CHECKED).filter((cell) => !isMissing(cell));
  if (!mostly(filled.slice(0, CELLS_CHECKED), isAmount, 0.6)) return undefined;

  const examples = records.map((record) => {
    const { rest, past } = split(record, layout);
    const times = past.map(({ time, price }) => ({ time: roughTime(time) ?? 0, price }));
    return { rest, newest: times.sort((a, b) => a.time - b.time).at(-1) };
  });
  const parent = guessParent(examples, name);
  const { price } = parent;
  // Beside a price, one dated column is a detail, and numbers of another size are sales or stock.
  const ratio =
    price && usualRatio(examples.map(({ rest, newest }) => [newest?.price, valueAt(rest, price)]));
  if (price && (priced.length < 2 || !isNear(ratio ?? 0, 1.5))) return undefined;
  // Where the keys are product names, one may look like a date, such as "Marsala 2019".
  if (priced.length < keys.length / 4 && records.length === 1 && priced.some(({ date, key }) => date !== key))
    return undefined;
  return { kind: 'column-per-date', parent, ...layout };
}

export function readDateColumns(record: RawRecord, shape: DateColumns): Piece[] {
  const { rest, past, unusable } = split(record, shape);
  const pieces = [...withPastPrices(rest, past, shape.parent), ...unusable];
  return pieces.length > 0 ? pieces : [new Unusable('No price on any date', record)];
}

function split(record: RawRecord, layout: Layout) {
  const rest: [string, unknown][] = [];
  const dates = new Map<string, DatedPrice>();
  const unusable: Unusable[] = [];
  for (const [key, cell] of Object.entries(record)) {
    const label = dateLabelOf(key);
    const field = label && (layout.years || label.doubt !== 'year') && fieldOf(label.beside, layout);
    if (!label || !field) rest.push([key, cell]);
    else if (isMissing(cell)) continue;
    else if (label.doubt === 'no-year' || (label.doubt === 'short-year' && !layout.shortYears))
      unusable.push(new Unusable("The column's date has no year", { [key]: cell }));
    else {
      const dated = dates.get(label.date) ?? { time: label.date, price: undefined, others: {} };
      dates.set(label.date, dated);
      if (field.name !== 'price') dated.others[field.name] = cell;
      else if (dated.price === undefined) dated.price = cell;
      else if (dated.price !== cell)
        unusable.push(new Unusable('A second column of one date', { [key]: cell }));
      if (field.isPrice && namesACurrency(field.label)) dated.others.currency = field.label;
    }
  }
  return { rest: Object.fromEntries(rest), past: [...dates.values()], unusable };
}

const fieldOf = (beside: string, { fields }: Layout) => fields.find(({ label }) => label === beside);

/** The plainest price becomes `price`. Other texts, such as `stock`, are fields if they come with several dates. */
function fieldsOf(columns: readonly Column[]): DateColumns['fields'] {
  const labels = [...new Set(columns.map(({ beside }) => beside))];
  // R puts an X before a header that starts with a digit.
  const isBare = (label: string) => /^X?$/.test(label) || keyIsOnly(label, 'time', 'scraped');
  const distance = (label: string) => (namesAPrice(label) ? distanceFromPrice(label) : 0.25);
  const [price] = labels
    .filter((label) => isBare(label) || namesAPrice(label) || namesACurrency(label))
    .sort((a, b) => distance(a) - distance(b));
  if (price === undefined) return [];
  const dates = new Set(columns.filter(({ beside }) => beside === price).map(({ date }) => date));
  return labels
    .filter((label) => columns.some(({ beside, date }) => beside === label && dates.has(date)))
    .map((label) => ({
      label,
      name: label === price ? 'price' : label || 'value',
      isPrice: label === price,
    }));
}

function areYears(columns: readonly Column[]): boolean {
  const years = new Set(columns.filter(({ doubt }) => doubt === 'year').map(({ date }) => date));
  const numbers = [...years].map((date) => Number.parseInt(date, 10));
  return years.size >= 2 && Math.max(...numbers) - Math.min(...numbers) <= 10 * (years.size - 1);
}

/** `Nov 23, Dec 23, Jan 24` step by months, and `Jan 23, Jan 24, Jan 25` by days. */
function areShortYears(columns: readonly Column[]): boolean {
  const dates = [...new Set(columns.filter(({ doubt }) => doubt === 'short-year').map(({ date }) => date))];
  const months = dates.map((date) => 12 * Number(date.slice(2, 4)) + Number(date.slice(5, 7)));
  const steps = months.slice(1).map((month, index) => Math.abs(month - (months[index] ?? 0)));
  return steps.length > 0 && steps.every((step) => step <= 6) && Math.min(...months) > 12 * 15;
}
