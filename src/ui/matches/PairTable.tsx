import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useCallback, useEffect, useRef, useState } from 'react';
import { matching } from '../../client/matching.ts';
import type { ListedPair, PairView } from '../../core/matching/review.ts';
import { formatMoney, formatShare } from '../../display/format.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { TIES } from './lists.ts';
import { MarkedName } from './MarkedName.tsx';

/** Rows are read again after each decision, so few are read at once. */
const STEP = 25;

interface Props {
  label: string;
  collectionId: string;
  /** Changes whenever the pairs may have. */
  queryKey: readonly unknown[];
  total: number;
  read(start: number, count: number): Promise<ListedPair[]>;
  selected?: number;
  onSelect?(index: number): void;
  fitRows?: number;
}

type Row = PairView & { index: number };

export function PairTable({
  label,
  collectionId,
  queryKey,
  total,
  read,
  selected,
  onSelect,
  fitRows,
}: Props) {
  const [[start, end], setWindow] = useState<[number, number]>([0, 2 * STEP]);
  const onScroll = useCallback((first: number, last: number) => {
    const [from, to] = [STEP * Math.floor(first / STEP), STEP * (Math.ceil(last / STEP) + 1)];
    setWindow((old) => (old[0] === from && old[1] === to ? old : [from, to]));
  }, []);
  const { data: rows = [] } = useQuery({
    queryKey: [...queryKey, 'rows', start, end],
    queryFn: async () =>
      (await matching.viewPairs(collectionId, await read(start, end - start))).flatMap((pair, offset) =>
        pair ? { ...pair, index: start + offset } : [],
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
    throwOnError: true,
  });
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => (selected === undefined ? undefined : revealSelected(box.current, selected)), [selected]);

  const columnsOf = (side: 0 | 1): TableColumn<Row>[] => [
    {
      id: `name ${side}`,
      header: side === 0 ? 'Item' : 'Match',
      ...(side === 0 ? { isName: true } : { wraps: true }),
      cell: (pair) =>
        side === 0 && onSelect ? (
          <button type="button" className="link" onClick={() => onSelect(pair.index)}>
            <MarkedName pair={pair} side={side} />
          </button>
        ) : (
          <span>
            <MarkedName pair={pair} side={side} />
          </span>
        ),
    },
    {
      id: `price ${side}`,
      header: 'Price',
      numeric: true,
      card: 'bare',
      cell: ({ items, sources }) => (
        <>
          {items[side].price === null ? '–' : formatMoney(items[side].price)}
          <span className="detail">{sources[side]}</span>
        </>
      ),
    },
  ];
  const columns = [...columnsOf(0), ...columnsOf(1)];
  if (rows[0]?.score !== undefined)
    columns.push({
      id: 'score',
      header: 'Score',
      numeric: true,
      cell: ({ score = 0 }) => formatScore(score),
    });
  if (rows[0]?.tie)
    columns.push({ id: 'tie', header: 'How', card: 'bare', cell: ({ tie }) => tie && TIES[tie] });
  return (
    <div className="pair-table" ref={box}>
      <DataTable
        label={label}
        columns={columns}
        rowCount={total}
        rowAt={(index) => rows.find((row) => row.index === index)}
        onScroll={onScroll}
        isSelected={({ index }) => index === selected}
        fitRows={fitRows}
      />
    </div>
  );
}

/** Rounded down, since no suggestion is certain. */
export const formatScore = (score: number) => formatShare(Math.min(99, Math.floor(score * 100)) / 100);

/** Scrolls only the table, since `scrollIntoView` would take the page away from the pair above it. */
function revealSelected(box: HTMLElement | null, index: number): undefined {
  const [scroller, heading, row] = ['.data-table', 'thead', 'tr.selected'].map((part) =>
    box?.querySelector(part),
  );
  if (!scroller) return;
  if (index === 0) scroller.scrollTop = 0;
  if (!row) return;
  const [outer, inner] = [scroller.getBoundingClientRect(), row.getBoundingClientRect()];
  const above = inner.top - outer.top - (heading?.clientHeight ?? 0);
  scroller.scrollTop += above < 0 ? above : Math.max(0, inner.bottom + inner.height - outer.bottom);
}
