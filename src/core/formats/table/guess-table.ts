/** Guesses the layout of a CSV file or a sheet. */
import { LarderError } from '../../errors.ts';
import type { TableLayout } from '../format.ts';
import { guessHeader } from './guess-header.ts';
import type { TableStart } from './header.ts';
import { layoutOf, SAMPLE_ROWS, sampleOf } from './layout.ts';
import { filledCount, isFilled, isFilledRow, type Row, type RowOrBad, reachOf, textIn } from './row.ts';

export interface TableGuess {
  layout: TableLayout;
  title: string;
  /** The header's cells, if there is one. */
  labels: string[];
}

/** Undefined if the rows are no table. */
export async function guessTable(
  chunks: AsyncGenerator<RowOrBad[]>,
  headerLine?: number,
): Promise<TableGuess | undefined> {
  const rows = headerLine ? await rowsAround(chunks, headerLine) : (await sampleOf(chunks)).sample;
  await chunks.return(undefined);
  const start = startIn(rows, headerLine);
  if (!start) return undefined;
  const layout = withUnnamedColumns(layoutOf(start), start);
  const above = rows.filter(({ line }) => line < (layout.headerLine || layout.firstLine));
  const title = above.map(({ cells }) => cells.filter(isFilled).map(textIn).join(' ')).join('\n');
  return { layout, title, labels: start.header?.cells.map(textIn) ?? [] };
}

/** A blank cell at the header's end is a column if any row of the header's length uses it, as for a rare note. */
function withUnnamedColumns(layout: TableLayout, { header, body }: TableStart): TableLayout {
  const regular = body.filter(
    ({ cells, text }) => text !== undefined && cells.length === header?.cells.length,
  );
  const columns = Math.max(layout.columns, ...regular.map(reachOf));
  const isRegular = regular.length === body.length;
  return isRegular && columns > layout.columns ? { ...layout, columns, lastMayBeEmpty: true } : layout;
}

/** The first rows, which hold the title, and a sample from `line` on. */
async function rowsAround(chunks: AsyncIterable<RowOrBad[]>, line: number): Promise<Row[]> {
  const above: Row[] = [];
  const below: Row[] = [];
  for await (const chunk of chunks) {
    for (const row of chunk.filter(isFilledRow)) {
      const rows = row.line < line ? above : below;
      if (rows.length < SAMPLE_ROWS) rows.push(row);
    }
    if (below.length === SAMPLE_ROWS) break;
  }
  return [...above, ...below];
}

export function startIn(rows: readonly Row[], headerLine: number | undefined): TableStart | undefined {
  if (headerLine === undefined) return guessHeader(rows);
  if (headerLine === 0) {
    const first = rows.findIndex((row) => filledCount(row) > 1);
    return rows.length > 0 ? { header: undefined, body: rows.slice(Math.max(first, 0)) } : undefined;
  }
  const header = rows.find(({ line }) => line === headerLine);
  if (!header) throw new LarderError(`It has no row on line ${headerLine} to take as the header.`);
  return { header, body: rows.filter(({ line }) => line > headerLine) };
}
