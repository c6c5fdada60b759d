/** Gives each row what a reader of the sheet sees as its own: merged values, its links and its heading. */

import { startIn } from '../table/guess-table.ts';
import { SAMPLE_ROWS } from '../table/layout.ts';
import { type Cell, filledCount, isFilled, isFilledRow, type Row, textIn } from '../table/row.ts';
import type { Annotations } from './annotations.ts';
import type { Range } from './references.ts';

const WEB_ADDRESS = /^https?:\/\//i;

export interface SheetRow extends Row {
  /** Addresses by column, from 1. */
  links?: Map<number, string>;
}

export async function* expanded(
  chunks: AsyncIterable<SheetRow[]>,
  annotations: Annotations,
  headerLine: number | undefined,
): AsyncGenerator<Row[]> {
  const annotate = annotator(annotations);
  let first: SheetRow[] = [];
  let extend: ((row: SheetRow) => Row) | undefined;
  for await (const chunk of chunks) {
    const rows = chunk.filter(isFilledRow).map(annotate);
    if (!extend) first = first.concat(rows);
    if (extend) yield rows.map(extend);
    else if (first.length >= SAMPLE_ROWS) {
      extend = extender(first.slice(0, SAMPLE_ROWS), annotations, headerLine);
      yield first.map(extend);
    }
  }
  if (!extend) yield first.map(extender(first, annotations, headerLine));
}

/** The ranges that cover a row, for rows that come in order. */
function coverage<Item extends Range>(ranges: readonly Item[]): (line: number) => Item[] {
  let open: Item[] = [];
  let next = 0;
  return (line) => {
    for (let range = ranges[next]; range && range.top <= line; range = ranges[++next]) open.push(range);
    open = open.filter(({ bottom }) => bottom >= line);
    return open;
  };
}

/** A merged value goes down its rows, but not across: a title would turn into a row of names. */
function annotator({ merges, links }: Annotations): (row: SheetRow) => SheetRow {
  const [mergesOn, linksOn] = [coverage(merges.filter(({ top, bottom }) => bottom > top)), coverage(links)];
  const tops = new WeakMap<Range, { cell: Cell; address: string | undefined }>();
  return (row) => {
    const link = (column: number, address: string | undefined) => {
      if (address !== undefined) row.links = (row.links ?? new Map()).set(column, address);
    };
    for (const { left, address } of linksOn(row.line)) link(left, address);
    for (const merge of mergesOn(row.line)) {
      const { left, top } = merge;
      if (top === row.line)
        tops.set(merge, { cell: row.cells[left - 1] ?? '', address: row.links?.get(left) });
      const value = tops.get(merge);
      if (!value || !isFilled(value.cell)) continue;
      while (row.cells.length < left) row.cells.push('');
      row.cells[left - 1] = value.cell;
      link(left, value.address);
    }
    return row;
  };
}

/** Adds columns after the table's last: one for headings, if it has any, and one for each column with links. */
function extender(
  first: readonly SheetRow[],
  { merges, links }: Annotations,
  headerLine: number | undefined,
): (row: SheetRow) => Row {
  const start = startIn(first, headerLine);
  const header = start?.header;
  const firstLine = header ? header.line + 1 : (start?.body[0]?.line ?? 0);
  const body = first.filter(({ line }) => line >= firstLine);
  const width = Math.max(...body.map(({ cells }) => cells.length), header?.cells.length ?? 0);

  const left = (header?.cells.findIndex(isFilled) ?? 0) + 1;
  const right = header?.cells.length ?? width;
  const spansTable = (merge: Range) =>
    merge.top >= firstLine && right > left && merge.left <= left && merge.right >= right;
  const headingLines = new Set(merges.filter(spansTable).map(({ top }) => top));
  const lastLine = first.length < SAMPLE_ROWS ? (first.at(-1)?.line ?? 0) : Number.POSITIVE_INFINITY;
  const isHeading = (row: Row) => headingLines.has(row.line) && filledCount(row) === 1;
  const hasHeadings = [...headingLines].some((line) => line < lastLine);

  const later = links.filter(
    ({ top, address }) => top > (first.at(-1)?.line ?? 0) && WEB_ADDRESS.test(address),
  );
  const shownAlready = new Set(body.flatMap((row) => [...(row.links?.keys() ?? [])]));
  const linked = new Set([
    ...body.flatMap(hiddenLinksOf).sort((a, b) => a - b),
    ...later.map((link) => link.left).filter((column) => !shownAlready.has(column)),
  ]);
  const tallLabels = merges.filter(({ top, bottom }) => header && top <= header.line && bottom > header.line);
  let heading: Cell = '';

  return (row) => {
    const { line, cells } = row;
    const isHeader = line === header?.line;
    if (line < firstLine && !isHeader) return { line, cells };
    // A label that is merged down over a row of units is no value of that row.
    for (const { left, bottom } of tallLabels) if (!isHeader && line <= bottom) cells[left - 1] = '';
    if (isHeading(row)) {
      heading = cells.find(isFilled) ?? '';
      return { line, cells: [] };
    }
    if (!isHeader) for (const column of hiddenLinksOf(row)) linked.add(column);
    const added = [...linked].map((column) =>
      isHeader ? `${textIn(cells[column - 1])} url`.trim() : (webAddressOf(row, column) ?? ''),
    );
    const all = hasHeadings ? [isHeader ? 'section' : heading, ...added] : added;
    if (all.length === 0) return { line, cells };
    const own = Array.from({ length: width }, (_, index) => cells[index] ?? '');
    return { line, cells: [...own, ...all, ...cells.slice(width)] };
  };
}

function webAddressOf({ links }: SheetRow, column: number): string | undefined {
  const address = links?.get(column);
  return address !== undefined && WEB_ADDRESS.test(address) ? address : undefined;
}

/** The columns whose cells link to an address that they do not show. */
function hiddenLinksOf(row: SheetRow): number[] {
  const bare = (address: string) => address.replace(/\/$/, '');
  return [...(row.links?.keys() ?? [])].filter((column) => {
    const address = webAddressOf(row, column);
    return address !== undefined && bare(address) !== bare(textIn(row.cells[column - 1]));
  });
}
