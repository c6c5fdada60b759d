import { Link } from 'react-router';
import { countsOf, has, liveItems, missingOnce, pricesIn } from '../../core/overview/queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import { useCollection } from '../shared/data.ts';
import { countOf, formatAmount, formatNumber } from '../shared/format.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { Card } from './Card.tsx';
import { rowsOf, useAnswer } from './use-answer.ts';

/** Most scrapers never have any, so it shows only when there are some. */
const OUT_OF_VIEW = 'Out of view';

/** The number of rows of each query, as a link to them. */
export function Counts({ queries }: { queries: Record<string, string> }) {
  const { result, error } = useAnswer(countsOf(queries));
  const [counts] = result ? rowsOf(result) : [];
  const shown = Object.entries(queries).filter(([label]) => label !== OUT_OF_VIEW || counts?.[label]);
  return shown.map(([label, sql]) => (
    <Figure
      key={label}
      label={label}
      sql={sql}
      text={error ? 'failed' : counts?.[label] !== undefined ? formatNumber(Number(counts[label])) : '…'}
    />
  ));
}

function Figure({ label, sql, text }: { label: string; sql: string; text: string }) {
  const { id } = useCollection();
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <Link {...sqlLink(id, sql)} title="See the rows and their SQL">
          {text}
        </Link>
      </dd>
    </div>
  );
}

export function Figures({ slice }: { slice: Slice }) {
  const queries = {
    'Live items': liveItems(slice),
    'Missing once': missingOnce(slice),
    ...(has(slice, 'in_stock') && { 'Out of stock': liveItems(slice, 'NOT in_stock') }),
  };
  return (
    <Card layout="wide" title="Now" controls={<span className="muted">At each source's last scrape</span>}>
      <dl className="figures">
        <Counts queries={queries} />
        {has(slice, 'price') && <MedianPrice slice={slice} />}
      </dl>
      {has(slice, 'price') && <Unconverted slice={slice} />}
    </Card>
  );
}

function usePrices(slice: Slice) {
  const { currency } = useCollection();
  const sql = pricesIn(slice, currency);
  const { result } = useAnswer(
    `SELECT round(median(converted), 2) AS median, count(*) - count(converted) AS unconverted FROM (${sql})`,
  );
  const [{ median, unconverted } = {}] = result ? rowsOf(result) : [];
  return { currency, sql, median, unconverted: Number(unconverted ?? 0) };
}

function MedianPrice({ slice }: { slice: Slice }) {
  const { currency, sql, median } = usePrices(slice);
  const text = median === undefined ? '…' : formatAmount(median, currency) || '–';
  return <Figure label="Median price" sql={`${sql}\nORDER BY converted`} text={text} />;
}

function Unconverted({ slice }: { slice: Slice }) {
  const { id } = useCollection();
  const { currency, unconverted } = usePrices(slice);
  if (unconverted === 0) return null;
  return (
    <p className="notice">
      <Link {...sqlLink(id, `SELECT * FROM (\n${pricesIn(slice, currency)}\n) WHERE converted IS NULL`)}>
        {countOf(unconverted, 'price')}
      </Link>{' '}
      {unconverted === 1 ? 'has' : 'have'} no rate to {currency ?? 'a reporting currency'}, and cannot be
      compared with the others. <Link to="/rates">Add rates</Link>
    </p>
  );
}
