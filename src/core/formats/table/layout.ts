/** Measures a table by its first rows. */
import type { TableLayout } from '../format.ts';
import { checkColumns } from '../limits.ts';
import type { TableStart } from './header.ts';
import { commonest, isFilledRow, type Row, type RowOrBad, reachOf } from './row.ts';

export const SAMPLE_ROWS = 200;
const RAGGED_SHARE = 0.1;

/** The first rows that are not blank, and `all` the rows again, from the start. */
export async function sampleOf(chunks: AsyncGenerator<RowOrBad[]>) {
  let first: RowOrBad[] = [];
  while (first.length < SAMPLE_ROWS) {
    const chunk = await chunks.next();
    if (chunk.done) break;
    first = first.concat(chunk.value.filter((row) => 'reason' in row || isFilledRow(row)));
  }
  async function* all() {
    yield first;
    yield* chunks;
  }
  const sample: Row[] = first.filter(isFilledRow).slice(0, SAMPLE_ROWS);
  return { sample, all: all() };
}

export function layoutOf({ header, body }: TableStart): TableLayout {
  const rows = header ? [header, ...body] : body;
  const rowLength = Math.max(commonest(rows.map(({ cells }) => cells.length)), header?.cells.length ?? 0);
  const columns = widthOf({ header, body }, rowLength);
  checkColumns(columns);
  const short = body.filter(
    ({ cells, isUnterminated }) => cells.length > 1 && cells.length < columns && !isUnterminated,
  );
  return {
    headerLine: header?.line ?? 0,
    firstLine: header ? header.line + 1 : (body[0]?.line ?? 0),
    columns,
    rowLength,
    lastMayBeEmpty: body.some((row) => row.cells.length >= columns && reachOf(row) < columns),
    isRagged: short.length > body.length * RAGGED_SHARE,
  };
}

/** Columns with no name at the end count only if they are in use: otherwise they are trailing separators. */
function widthOf({ header, body }: TableStart, rowLength: number): number {
  if (!header) {
    const regular = body.filter(({ cells, text }) => text === undefined || cells.length === rowLength);
    return Math.max(...regular.map(reachOf));
  }
  const reaches = body.map(reachOf).sort((a, b) => a - b);
  const usualReach = reaches[(reaches.length - 1) >> 1] ?? 0;
  return Math.max(reachOf(header), Math.min(usualReach, header.cells.length));
}
