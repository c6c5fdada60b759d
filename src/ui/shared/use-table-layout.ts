import { type RefObject, useLayoutEffect, useRef, useState } from 'react';
import { type ColumnNeed, layOutColumns, leastWidthOf } from './column-layout.ts';

export const ROW_HEIGHT = 32;
/** Both sides of a cell, as in DataTable.css, and a pixel for rounding. */
const CELL_PADDING = 21;
const SCROLLBAR = 20;
const LONGEST_TOOLTIP = 1000;

type Column = Pick<ColumnNeed, 'isName' | 'wraps'> & { id: string };

/** The largest sizes seen so far. They only grow, so that scrolling does not make the table jitter. */
const UNMEASURED = { ids: '', headings: [0], contents: [0], room: 0, rowHeight: ROW_HEIGHT };
const sizesByPlace = new Map<string | undefined, typeof UNMEASURED>();

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Measures rows as they are rendered, and gives the widths of the columns and the height of the tallest row. */
export function useTableLayout(
  scroller: RefObject<HTMLElement | null>,
  columns: Column[],
  chosenWidths: ReadonlyMap<string, number>,
  placeKey?: string,
) {
  const [sizes, setSizes] = useState(sizesByPlace.get(placeKey) ?? UNMEASURED);
  const measuredAs = useRef(new WeakMap<Element, string>());

  // A cell may change without the table being rendered.
  useLayoutEffect(() => {
    const observer = new MutationObserver((changes) => {
      const rows = changes.map(({ target }) => target.parentElement?.closest('tr'));
      if (rows.some((row) => row && measuredAs.current.get(row) !== row.innerHTML))
        setSizes((same) => ({ ...same }));
    });
    if (scroller.current)
      observer.observe(scroller.current, { subtree: true, childList: true, characterData: true });
    return () => observer.disconnect();
  }, [scroller]);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box?.clientWidth) return;
    const ids = columns.map(({ id }) => id).join();
    if (ids !== sizes.ids) measuredAs.current = new WeakMap();
    const next = structuredClone(ids === sizes.ids ? sizes : { ...UNMEASURED, ids });
    // A scrollbar that goes away is ignored, or the new layout could bring it back, for ever.
    const gain = box.clientWidth - next.room;
    if (gain < 0 || gain > SCROLLBAR) next.room += gain;
    if (Math.abs(gain) > SCROLLBAR) next.rowHeight = ROW_HEIGHT;

    const rows = [...box.querySelectorAll('tr')];
    const changed = rows.filter((row) => measuredAs.current.get(row) !== row.innerHTML);
    for (const row of changed) row.dataset.measuring = '';
    for (const row of changed) {
      const widest = row === rows[0] ? next.headings : next.contents;
      for (const [index, content] of row.querySelectorAll<HTMLElement>('.cell').entries())
        widest[index] = Math.max(widest[index] ?? 0, content.offsetWidth + CELL_PADDING);
    }
    for (const row of changed) {
      delete row.dataset.measuring;
      for (const cell of row.querySelectorAll<HTMLElement>('td.wraps'))
        cell.title = cell.textContent.trim().slice(0, LONGEST_TOOLTIP);
      measuredAs.current.set(row, row.innerHTML);
    }

    // A height counts only once the widths have settled.
    if (isSame(next, sizes))
      next.rowHeight = Math.max(next.rowHeight, ...rows.slice(1).map((row) => row.offsetHeight));
    if (!isSame(next, sizes)) setSizes(next);
    if (placeKey) sizesByPlace.set(placeKey, next);
  });

  const needs = columns.map((column, index) => ({
    ...column,
    heading: sizes.headings[index] ?? 0,
    content: sizes.contents[index] ?? 0,
  }));
  const { widths, asCards } = layOutColumns(needs, sizes.room);
  return {
    asCards: asCards && sizes.room > 0,
    rowHeight: sizes.rowHeight,
    widths: needs.map((need, index) =>
      Math.max(leastWidthOf(need), chosenWidths.get(need.id) ?? widths[index] ?? 0),
    ),
  };
}
