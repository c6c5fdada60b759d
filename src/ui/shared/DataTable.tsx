import './DataTable.css';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import { Breakable } from './Breakable.tsx';
import { ColumnResizer, useChosenWidths } from './ColumnResizer.tsx';
import { Select } from './Select.tsx';
import { usePlace } from './use-place.ts';
import { useRowWindow } from './use-row-window.ts';
import { ROW_HEIGHT, useTableLayout } from './use-table-layout.ts';

/** Up to this many rows are all rendered, each as tall as it needs. In a longer list, all are as tall as the tallest. */
const SHORT_LIST = 40;

/**
 * A column is as wide as its heading and its cells, on one line, so an amount or a date is never cut off.
 * In a box too narrow for them, a table that has a name shows each row as a card: the name, the
 * figures, and then the text. A table with no name stays a grid, and scrolls sideways.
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
  /**
   * In a card, a cell follows its heading, unless it is clear without (`bare`) or decides nothing (`hidden`).
   * Figures that are compared with each other take a `line` each, and end at the same edge.
   */
  card?: 'bare' | 'hidden' | 'line';
  numeric?: boolean;
  sortable?: boolean;
  cell(row: Row): ReactNode;
}

export interface Sort {
  id: string;
  descending: boolean;
}

interface Props<Row> {
  /** The widths that the user chooses are remembered under it. */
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

/** The app's one table. Of a long list it renders only the rows in view. It fills the height that it is given. */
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
  const [chosenWidths, chooseWidth] = useChosenWidths(label);
  const { widths, asCards, rowHeight } = useTableLayout(scroller, columns, chosenWidths, placeKey);
  const isLong = rowCount > Math.max(SHORT_LIST, fitRows ?? 0);
  const { first, end, height, topOf } = useRowWindow(scroller, isLong ? rowCount : 0, rowHeight);
  const visible = Array.from({ length: isLong ? end - first : rowCount }, (_, offset) => first + offset);
  const last = visible.at(-1) ?? first;
  useEffect(() => onScroll?.(first, last), [first, last, onScroll]);

  const isResized = columns.some(({ id }) => chosenWidths.has(id));
  const tracks = widths.map((width, index) =>
    columns[index]?.isName && !isResized ? `minmax(${width}px, 1fr)` : `${width}px`,
  );
  const grid = { gridTemplateColumns: tracks.join(' ') };
  // The half row shows that there is more.
  const maxHeight =
    fitRows && rowCount > fitRows ? (asCards ? '70dvh' : (fitRows + 1.5) * ROW_HEIGHT) : undefined;
  return (
    <section
      className={`data-table ${asCards ? 'as-cards' : 'as-grid'}${fitRows ? ' fitted' : ''}`}
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard.
      tabIndex={0}
      aria-label={label}
      style={{ maxHeight }}
    >
      {asCards && onSort && <SortControl columns={columns} sort={sort} onSort={onSort} />}
      <table
        aria-label={label}
        aria-rowcount={rowCount + 1}
        style={{ minWidth: asCards ? 0 : widths.reduce((sum, width) => sum + width, 0) }}
      >
        <thead>
          <tr style={grid} aria-rowindex={1}>
            {columns.map((column, at) => {
              const { id, header, sortable } = column;
              const direction = sort?.id !== id ? undefined : sort.descending ? 'descending' : 'ascending';
              return (
                <th
                  key={id}
                  scope="col"
                  abbr={textOf(header)}
                  className={classOf(column)}
                  aria-sort={direction}
                >
                  {sortable && !asCards ? (
                    <button
                      type="button"
                      className="cell"
                      onClick={() => onSort?.({ id, descending: direction === 'ascending' })}
                    >
                      {breakable(header)}
                      {direction && (sort?.descending ? <ArrowDown /> : <ArrowUp />)}
                    </button>
                  ) : (
                    <div className="cell">{breakable(header)}</div>
                  )}
                  {!asCards && (
                    <ColumnResizer
                      name={textOf(header) ?? id}
                      width={widths[at] ?? 0}
                      onResize={(width) => chooseWidth(id, width)}
                    />
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody className={isLong ? 'long' : undefined} style={isLong ? { height } : undefined}>
          {visible.map((index) => {
            const row = rowAt(index);
            return (
              row !== undefined && (
                <tr
                  key={index}
                  aria-rowindex={index + 2}
                  className={isSelected?.(row) ? 'selected' : undefined}
                  style={isLong ? { ...grid, top: topOf(index), minHeight: rowHeight } : grid}
                >
                  <Cells columns={columns} row={row} />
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

const textOf = (header: ReactNode) => (typeof header === 'string' && header ? header : undefined);

function breakable(header: ReactNode) {
  const text = textOf(header);
  return text ? <Breakable text={text} /> : header;
}

const classOf = <Row,>({ isName, wraps, numeric, card }: TableColumn<Row>) =>
  [isName && 'name', (isName || wraps) && 'wraps', numeric && 'numeric', card].filter(Boolean).join(' ');

/** Scrolling renders only the rows that come into view. */
const Cells = memo(({ columns, row }: { columns: TableColumn<unknown>[]; row: unknown }) =>
  columns.map((column) => (
    <td key={column.id} className={classOf(column)} data-label={textOf(column.header)}>
      <div className="cell">{column.cell(row)}</div>
    </td>
  )),
);

/** Cards have no headings to press. */
function SortControl<Row>({ columns, sort, onSort }: Pick<Props<Row>, 'columns' | 'sort' | 'onSort'>) {
  const { id = '', descending = false } = sort ?? {};
  return (
    <div className="card-sort">
      <Select
        bare
        label="Sort by"
        value={id}
        options={[
          ...(id ? [] : [['', 'Sort by…'] as const]),
          ...columns
            .filter(({ sortable }) => sortable)
            .map(({ id, header }) => [id, textOf(header) ?? id] as const),
        ]}
        onChange={(id) => id && onSort?.({ id, descending })}
      />
      {id && (
        <button type="button" className="button" onClick={() => onSort?.({ id, descending: !descending })}>
          {descending ? <ArrowDown /> : <ArrowUp />}
          {descending ? 'Descending' : 'Ascending'}
        </button>
      )}
    </div>
  );
}
