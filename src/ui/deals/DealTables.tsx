import { Link } from 'react-router';
import type { DealPattern, ReadCount } from '../../core/deals/patterns.ts';
import { money } from '../../core/values.ts';
import { formatNumber } from '../../display/format.ts';
import { formatRounded } from '../../display/rounded.ts';
import { ANY_STATUS, spellConditions } from '../items/list-url.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { ValueText } from '../shared/values.tsx';
import { describeOutcome } from './deal-wording.ts';

const itemsColumn: TableColumn<{ items: number }> = {
  id: 'items',
  header: 'Items',
  numeric: true,
  cell: ({ items }) => formatNumber(items),
};

const readingOf = ({ outcome, price }: ReadCount) => describeOutcome(outcome, price.currency);

function Reading({ deal }: { deal: ReadCount }) {
  const text = readingOf(deal);
  return (
    <span className={deal.outcome.status === 'unread' ? 'rise' : undefined} title={text}>
      {text}
    </span>
  );
}

interface PatternProps {
  patterns: readonly DealPattern[];
  selected: DealPattern;
  onSelect(pattern: DealPattern): void;
}

export function PatternTable({ patterns, selected, onSelect }: PatternProps) {
  const columns: TableColumn<DealPattern>[] = [
    {
      id: 'pattern',
      header: 'Pattern',
      isName: true,
      cell: (row) => (
        <button type="button" className="link" title={row.pattern} onClick={() => onSelect(row)}>
          {row.pattern}
        </button>
      ),
    },
    itemsColumn,
    {
      id: 'example',
      header: 'Example',
      wraps: true,
      cell: ({ example }) => <ValueText value={example.text} type="text" />,
    },
    {
      id: 'reading',
      header: 'Read as',
      wraps: true,
      cell: ({ example }) => <Reading deal={example} />,
    },
  ];
  return (
    <DataTable
      label="Patterns"
      columns={columns}
      {...allRows(patterns)}
      fitRows={10}
      isSelected={(row) => row === selected}
    />
  );
}

/** Each text of a pattern, at each of its shelf prices. */
export function DealTable({ pattern: { deals } }: { pattern: DealPattern }) {
  const columns: TableColumn<ReadCount>[] = [
    {
      id: 'text',
      header: 'Deal',
      isName: true,
      cell: ({ text }) => (
        <Link
          to={`../items?${new URLSearchParams({ status: ANY_STATUS, where: spellConditions([{ field: 'promotion', oneOf: [text] }]) })}`}
          title={`Find the items with “${text}”`}
        >
          {text}
        </Link>
      ),
    },
    itemsColumn,
    {
      id: 'shelf',
      header: 'Shelf price',
      numeric: true,
      cell: ({ price }) => formatRounded(money(price)),
    },
    {
      id: 'effective',
      header: 'With the deal',
      numeric: true,
      cell: ({ outcome }) => (
        <ValueText value={outcome.status === 'lower' ? money(outcome.price) : null} type="money" />
      ),
    },
    { id: 'reading', header: 'Read as', wraps: true, cell: (deal) => <Reading deal={deal} /> },
  ];
  return <DataTable label="Deals of this pattern" columns={columns} {...allRows(deals)} />;
}
