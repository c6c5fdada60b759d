import { type Element, isTag } from 'domhandler';
import { nextElementSibling, prevElementSibling } from 'domutils';
import { lineageOf } from './elements.ts';
import { lengthOf, type PageText, type Span } from './page-text.ts';

const MAX_CAPTION_LENGTH = 40;
const MAX_COLUMNS = 20;

/** What a table or a definition list calls the value that starts a cell: its term, its row's head or its column's. */
export function captionOf(value: Span, text: PageText): string | undefined {
  const cell = lineageOf(text.around(value), 4).find(({ name }) => name === 'td' || name === 'dd');
  if (!cell || text.spanOf(cell).start !== value.start) return undefined;
  const previous = prevElementSibling(cell);
  const caption = previous?.name === 'th' ? previous : (columnHeadOf(cell) ?? previous);
  const span = caption && text.spanOf(caption);
  const words = span && lengthOf(span) <= MAX_CAPTION_LENGTH ? text.read(span) : '';
  return /\p{L}/u.test(words) && !/\d[.,]\d\d|\p{Sc} ?\d/u.test(words) ? words : undefined;
}

const cellsOf = (row: Element | undefined) => row?.children.slice(0, 2 * MAX_COLUMNS).filter(isTag) ?? [];

function columnHeadOf(cell: Element): Element | undefined {
  const [, row, ...outer] = lineageOf(cell, 4);
  let first = outer.find(({ name }) => name === 'table');
  while (first && first.name !== 'tr') first = cellsOf(first).find(({ name }) => /^t[rhb]/.test(name));
  const [heads, cells] = [cellsOf(first), cellsOf(row)];
  const isHeadRow = heads.length === cells.length && heads.every(({ name }) => name === 'th');
  // Of several rows, as for quantities, none is the one that the head names.
  const isOnlyRow = row && !nextElementSibling(row) && (prevElementSibling(row) ?? first) === first;
  return isHeadRow && isOnlyRow ? heads[cells.indexOf(cell)] : undefined;
}
