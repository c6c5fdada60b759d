import { Link } from 'react-router';
import {
  countsOf,
  has,
  liveItems,
  medianPrices,
  missingOnce,
  type Price,
  priceIn,
  pricesIn,
  text,
} from '../../core/overview/queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import { withUnit, wordsFor } from '../../core/recipe/followed.ts';
import { useCollection } from '../shared/data.ts';
import { countOf, formatAmount, formatNumber } from '../shared/format.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { Card } from './Card.tsx';
import { rowsOf, sumOf, useAnswer } from './use-answer.ts';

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
  const price = priceIn(slice);
  const queries = {
    'Live items': liveItems(slice),
    'Missing once': missingOnce(slice),
    ...(has(slice, 'in_stock') && { 'Out of stock': liveItems(slice, 'NOT in_stock') }),
  };
  return (
    <Card layout="wide" title="Now" controls={<span className="muted">At each source's last scrape</span>}>
      <dl className="figures">
        <Counts queries={queries} />
        {price && <MedianPrices slice={slice} price={price} />}
      </dl>
      {price && <Unconverted slice={slice} price={price} />}
    </Card>
  );
}

/** One for each unit, since a price per litre and a price per piece have no common median. */
function MedianPrices({ slice, price }: { slice: Slice; price: Price }) {
  const { result, error } = useAnswer(medianPrices(slice, price));
  const label = `Median ${wordsFor(price.field)}`;
  const sql = pricesIn(slice, price);
  if (!result?.rows.length)
    return <Figure label={label} sql={sql} text={error ? 'failed' : result ? '–' : '…'} />;
  return rowsOf(result).map(({ unit: cell, median }) => {
    const unit = typeof cell === 'string' ? cell : null;
    const ofUnit = price.unit ? `\n  AND items.unit ${unit === null ? 'IS NULL' : `= ${text(unit)}`}` : '';
    return (
      <Figure
        key={unit}
        label={label}
        sql={`${sql}${ofUnit}\nORDER BY converted`}
        text={withUnit(formatAmount(median, slice.currency), unit) || '–'}
      />
    );
  });
}

function Unconverted({ slice, price }: { slice: Slice; price: Price }) {
  const { id } = useCollection();
  const { result } = useAnswer(medianPrices(slice, price));
  const unconverted = result ? sumOf(rowsOf(result), 'unconverted') : 0;
  if (unconverted === 0) return null;
  return (
    <p className="notice">
      <Link {...sqlLink(id, `SELECT * FROM (\n${pricesIn(slice, price)}\n) WHERE converted IS NULL`)}>
        {countOf(unconverted, 'price')}
      </Link>{' '}
      {unconverted === 1 ? 'has' : 'have'} no rate to {slice.currency ?? 'a reporting currency'}, and cannot
      be compared with the others. <Link to="/rates">Add rates</Link>
    </p>
  );
}
