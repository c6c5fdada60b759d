import './DataTable.css';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { usePlace } from './use-place.ts';
import { useRowWindow } from './use-row-window.ts';

const ROW_HEIGHT = 32;
const SCROLLBAR_ROOM = 16;

/**
 * A column is as wide as its heading and its cells, on one line, so an amount or a date is never cut off.
 * In a box too narrow for them, a table that has a name shows each row as a card: the name, then the other
 * cells in order. A table with no name stays a grid, and scrolls sideways.
 *
 *     { id: 'item', header: 'Item', isName: true, cell }
 *     { id: 'source', header: 'Shop', wraps: true, card: 'bare', cell }
 *     { id: 'price', header: 'Price', numeric: true, card: 'bare', cell }
 *     { id: 'low', header: 'Lowest', numeric: true, cell }
 *     { id: 'trend', header: 'Trend', card: 'hidden', cell }
 */
export interface TableColumn<Row> {
  id: string;
  /** Only a string can label a cell in a card. */
  header: ReactNode;
  /**
   * The one column that says what a row is. It wraps, takes the width that is left, and heads the card.
   * Its end may be cut, so a shop or a figure belongs in a column of its own.
   */
  isName?: boolean;
  /** Text of any length. It wraps to two lines where room is short, and the whole of it is in a tooltip. */
  wraps?: boolean;
  /** In a card, a cell follows its heading, unless it is clear without (`bare`) or decides nothing (`hidden`). */
  card?: 'bare' | 'hidden';
  numeric?: boolean;
  sortable?: boolean;
  cell(row: Row): ReactNode;
  /** @deprecated Columns are measured. */
  width?: number;
  /** @deprecated Use `isName` or `wraps`. */
  grows?: boolean;
}

export interface Sort {
  id: string;
  descending: boolean;
}

interface Props<Row> {
  label: string;
  columns: TableColumn<Row>[];
  rowCount: number;
  /** Undefined for a row that is still loading. */
  rowAt(index: number): Row | undefined;
  onScroll?(firstIndex: number, lastIndex: number): void;
  /** The table goes back to its top when this changes. */
  order?: string;
  /** When a table with this key is shown again, it is scrolled and focused as it was left. */
  placeKey?: string;
  sort?: Sort;
  onSort?(sort: Sort): void;
  isSelected?(row: Row): boolean;
  /** Makes the table as tall as its rows, up to this many. */
  fitRows?: number;
}

/** The app's one table. It renders only the rows in view, and fills the height that it is given. */
export function DataTable<Row>({
  label,
  columns,
  rowCount,
  rowAt,
  onScroll,
  order,
  placeKey,
  sort,
  onSort,
  isSelected,
  fitRows,
}: Props<Row>) {
  const scroller = useRef<HTMLElement>(null);
  usePlace(scroller, placeKey, order);
  const { visible, height, topOf } = useRowWindow(scroller, rowCount, ROW_HEIGHT);
  const [firstIndex = 0, lastIndex = 0] = [visible[0], visible.at(-1)];
  useEffect(() => onScroll?.(firstIndex, lastIndex), [firstIndex, lastIndex, onScroll]);

  // On a phone, a growing column leaves room for the one after it.
  const leastWidthOf = ({ width = 140, grows, isName }: TableColumn<Row>) =>
    grows || isName ? `min(${width}px, 50vw)` : `${width}px`;
  const tracks = columns.map((column) =>
    column.grows || column.isName ? `minmax(${leastWidthOf(column)}, 1fr)` : leastWidthOf(column),
  );
  const grid = { gridTemplateColumns: tracks.join(' ') };
  const fitted = fitRows
    ? { flex: 'none', minHeight: (Math.min(fitRows, rowCount) + 1) * ROW_HEIGHT + SCROLLBAR_ROOM }
    : {};
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard.
    <section className="data-table" ref={scroller} tabIndex={0} aria-label={label} style={fitted}>
      <table
        aria-label={label}
        aria-rowcount={rowCount + 1}
        style={{ minWidth: `calc(${['0px', ...columns.map(leastWidthOf)].join(' + ')})` }}
      >
        <thead>
          <tr style={grid} aria-rowindex={1}>
            {columns.map((column) => (
              <Header key={column.id} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody style={{ height }}>
          {visible.map((index) => {
            const row = rowAt(index);
            return (
              row !== undefined && (
                <tr
                  key={index}
                  aria-rowindex={index + 2}
                  className={isSelected?.(row) ? 'selected' : undefined}
                  style={{ ...grid, top: topOf(index), height: ROW_HEIGHT }}
                >
                  {columns.map(({ id, numeric, cell }) => (
                    <td key={id} className={numeric ? 'numeric' : undefined}>
                      {cell(row)}
                    </td>
                  ))}
                </tr>
              )
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

/** The row props for a list that is all in memory. */
export const allRows = <Row,>(rows: readonly Row[]) => ({
  rowCount: rows.length,
  rowAt: (index: number) => rows[index],
});

function Header<Row>({
  column,
  sort,
  onSort,
}: { column: TableColumn<Row> } & Pick<Props<Row>, 'sort' | 'onSort'>) {
  const { id, header, numeric, sortable } = column;
  const direction = sort?.id !== id ? undefined : sort.descending ? 'descending' : 'ascending';
  return (
    <th scope="col" className={numeric ? 'numeric' : undefined} aria-sort={direction}>
      {sortable ? (
        <button type="button" onClick={() => onSort?.({ id, descending: direction === 'ascending' })}>
          {header}
          {direction && (direction === 'ascending' ? <ArrowUp /> : <ArrowDown />)}
        </button>
      ) : (
        header
      )}
    </th>
  );
}
