/** Turns the rows of a CSV file or a sheet into records. */
import type { Found } from '../entry.ts';
import { Columns } from './columns.ts';
import { startOf } from './header.ts';
import { isFilled, isFilledRow, type Row, type RowOrBad, textIn } from './row.ts';

export const SAMPLE_ROWS = 200;

const TOTAL_LABEL =
  /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal|razem|итого|合計|合计|합계):?$/i;

const UNIT = /^(?:-*|[%\p{Sc}]|EUR|USD|GBP|k?g|[cm]?m[²2]?|m?l|pcs|\(\D+\)|\[\D+\])$/u;

/** Yields nothing if the rows are no table. */
export async function* recordsOf(batches: AsyncIterable<RowOrBad[]>): AsyncGenerator<Found[]> {
  let table: Table | undefined;
  for await (const rows of withSampleFirst(batches)) {
    table ??= Table.startingWith(rows.filter(isFilledRow).slice(0, SAMPLE_ROWS));
    if (!table) return;
    yield table.read(rows);
  }
  if (table) yield table.end();
}

/** Leaves out blank rows, and makes the first batch large enough to judge the table by. */
async function* withSampleFirst(batches: AsyncIterable<RowOrBad[]>): AsyncGenerator<RowOrBad[]> {
  let sample: RowOrBad[] | undefined = [];
  for await (const batch of batches) {
    const rows: RowOrBad[] = [
      ...(sample ?? []),
      ...batch.filter((row) => 'reason' in row || isFilledRow(row)),
    ];
    sample = sample && rows.length < SAMPLE_ROWS ? rows : undefined;
    if (!sample) yield rows;
  }
  if (sample) yield sample;
}

class Table {
  #columns: Columns;
  /** Everything above this line is the title or the header. */
  readonly #firstLine: number;
  /** A row of totals if nothing follows it, and otherwise a product called "Total". */
  #possibleTotals: Row | undefined;

  static startingWith(sample: readonly Row[]): Table | undefined {
    const start = startOf(sample);
    return (
      start &&
      new Table(new Columns(start), start.header ? start.header.line + 1 : (start.body[0]?.line ?? 0))
    );
  }

  constructor(columns: Columns, firstLine: number) {
    this.#columns = columns;
    this.#firstLine = firstLine;
  }

  read(rows: readonly RowOrBad[]): Found[] {
    const found: Found[] = [];
    for (const row of rows) {
      if (this.#possibleTotals) found.push(this.#columns.entryOf(this.#possibleTotals));
      this.#possibleTotals = undefined;
      if ('reason' in row) found.push(row);
      else if (row.line < this.#firstLine) continue;
      else if (this.#columns.isHeader(row)) this.#columns = this.#columns.under(row);
      else if (row.line === this.#firstLine && looksLikeUnits(row))
        found.push(badEntry(row, 'A row of units'));
      else if (looksLikeTotals(row)) this.#possibleTotals = row;
      else found.push(this.#columns.entryOf(row));
    }
    return found;
  }

  end(): Found[] {
    return this.#possibleTotals ? [badEntry(this.#possibleTotals, 'A row of totals')] : [];
  }
}

function badEntry({ line, cells, text }: Row, reason: string): Found {
  return { line, reason, text: text ?? cells.join(', ') };
}

const looksLikeUnits = ({ cells }: Row) => cells.every((cell) => UNIT.test(textIn(cell)));

function looksLikeTotals({ cells }: Row): boolean {
  if (!TOTAL_LABEL.test(textIn(cells.find(isFilled)))) return false;
  return cells.filter((cell) => /\p{L}{4}/u.test(textIn(cell))).length <= 1;
}
