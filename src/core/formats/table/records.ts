/** Turns the rows of a CSV file or a sheet into records. */
import type { Found } from '../entry.ts';
import type { TableLayout } from '../format.ts';
import { Columns } from './columns.ts';
import { isFilled, type Row, type RowOrBad, textIn } from './row.ts';

const TOTAL_LABEL =
  /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal|razem|итого|合計|合计|합계):?$/i;

const UNIT = /^(?:-*|[%\p{Sc}]|EUR|USD|GBP|k?g|[cm]?m[²2]?|m?l|pcs|\(\D+\)|\[\D+\])$/u;

export async function* recordsOf(
  chunks: AsyncIterable<RowOrBad[]>,
  layout: TableLayout,
): AsyncGenerator<Found[]> {
  const table = new Table(layout);
  for await (const rows of chunks) yield table.read(rows);
  yield table.end();
}

export class Table {
  readonly #layout: TableLayout;
  #columns: Columns;
  /** A row of totals if nothing follows it, and otherwise a product called "Total". */
  #possibleTotals: Row | undefined;

  constructor(layout: TableLayout) {
    this.#layout = layout;
    this.#columns = new Columns([], layout);
  }

  read(rows: readonly RowOrBad[]): Found[] {
    const found: Found[] = [];
    const { headerLine, firstLine } = this.#layout;
    for (const row of rows) {
      if ('cells' in row && !row.cells.some(isFilled)) continue;
      if (this.#possibleTotals) found.push(this.#columns.entryOf(this.#possibleTotals));
      this.#possibleTotals = undefined;
      if ('reason' in row) found.push(row);
      else if (row.line === headerLine) this.#columns = new Columns(row.cells, this.#layout);
      else if (row.line < firstLine) continue;
      else if (this.#columns.isHeader(row)) this.#columns = this.#columns.under(row);
      else if (row.line === firstLine && looksLikeUnits(row)) found.push(badEntry(row, 'A row of units'));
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
