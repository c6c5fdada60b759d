import { useMemo } from 'react';
import { Link } from 'react-router';
import { unitsOf } from '../../core/deals/amounts.ts';
import { type DealCount, type DealPattern, isUnread, patternsOf } from '../../core/deals/patterns.ts';
import type { Column } from '../../core/recipe/columns.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { useAnswer } from '../overview/use-answer.ts';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { DealTable, PatternTable } from './DealTables.tsx';
import { lackingField } from './deal-fields.ts';

const dealsIn = (
  columns: readonly Column[],
) => `SELECT promotion, price::VARCHAR AS price, price_currency, count(*) AS items,
  ${columns.some(({ name }) => name === 'regular_price') ? 'regular_price' : 'NULL'}::VARCHAR AS regular
FROM items WHERE promotion IS NOT NULL AND price >= 0
GROUP BY ALL ORDER BY items DESC, promotion, price`;

export function DealsScreen() {
  const { columns } = useCollection();
  const lacking = lackingField(columns);
  if (!lacking) return <Deals />;
  return (
    <Empty title="No deals to read">
      <p>
        Deals such as “2 for $5” need a {lacking.type} field named <code>{lacking.name}</code>.{' '}
        {columns.some(({ name }) => name === lacking.name)
          ? 'Here it has another type.'
          : 'This collection has none.'}
      </p>
      <Link to="../recipes">Edit the recipe</Link>
    </Empty>
  );
}

const countsIn = ({ rows }: QueryResult): DealCount[] =>
  rows.map(([text, amount, currency, items, regular]) => ({
    regular: regular === null ? null : { units: unitsOf(String(regular)), currency: null },
    text: String(text),
    price: { units: unitsOf(String(amount)), currency: typeof currency === 'string' ? currency : null },
    items: Number(items),
  }));

function Deals() {
  const { result, error } = useAnswer(dealsIn(useCollection().columns));
  const [url, update] = useUrlState<'pattern'>();
  const patterns = useMemo(() => result && patternsOf(countsIn(result)), [result]);
  if (error) throw error;
  if (!result || !patterns) return <p className="screen muted">Reading the deals…</p>;
  const selected = patterns.find(({ id }) => id === url.pattern) ?? patterns[0];
  if (!selected) {
    return (
      <Empty title="No item has a deal">
        <p>Deals appear here when an item’s latest record has a price and promotion text.</p>
      </Empty>
    );
  }
  return (
    <div className="screen">
      <Summary patterns={patterns} />
      {result.truncated && (
        <p className="notice">
          Only the {formatNumber(result.rows.length)} most common pairs of a text and a price are counted
          here.
        </p>
      )}
      <PatternTable patterns={patterns} selected={selected} onSelect={({ id }) => update({ pattern: id })} />
      <DealTable key={selected.id} pattern={selected} />
    </div>
  );
}

function Summary({ patterns }: { patterns: readonly DealPattern[] }) {
  const itemsIn = (some: readonly DealPattern[]) => some.reduce((sum, { items }) => sum + items, 0);
  const lower = itemsIn(patterns.filter(({ example }) => example.outcome.status === 'lower'));
  const unread = itemsIn(patterns.filter(isUnread));
  return (
    <p>
      {countOf(itemsIn(patterns), 'item has', 'items have')} a deal, and {countOf(lower, 'costs', 'cost')}{' '}
      less with it.{' '}
      {unread > 0 && `For ${formatNumber(unread)}, it could not be worked out, so the shelf price stands.`}
    </p>
  );
}
