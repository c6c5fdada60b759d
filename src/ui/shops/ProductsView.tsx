import { Link } from 'react-router';
import type { Comparison } from '../../core/comparison/comparison.ts';
import { pairVerdicts, setAside } from '../../core/comparison/queries.ts';
import { describeSetAside, NO_VERDICT, verdictOf } from '../../core/comparison/wording.ts';
import type { Row } from '../../core/sql/results.ts';
import { formatNumber } from '../../display/format.ts';
import { rowsOf } from '../../display/rows.ts';
import { useAnswer } from '../overview/use-answer.ts';
import { useUrlState } from '../shared/url-state.ts';
import { NothingShared } from './NothingShared.tsx';
import { ProductTable } from './ProductTable.tsx';
import { inShopOrder } from './shop-order.ts';
import { useShopsLink } from './shops-link.ts';
import { Verdict } from './Verdict.tsx';

const FIRST_VERDICTS = 3;

export function ProductsView({ comparison }: { comparison: Comparison }) {
  const [url] = useUrlState<'category'>();
  const { result, error } = useAnswer(setAside(comparison));
  if (error) throw error;
  if (!result) return <p className="muted panel-note">Working it out…</p>;
  if (result.rows.length === 0) return <NothingShared />;
  const shops = inShopOrder(
    rowsOf(result).map(({ source }) => String(source)),
    comparison.ownSource,
  );
  const chosen = { ...comparison, category: url.category };
  return (
    <>
      <Verdicts comparison={chosen} />
      <ProductTable comparison={chosen} shops={shops} />
    </>
  );
}

function Verdicts({ comparison }: { comparison: Comparison }) {
  const linkTo = useShopsLink();
  const { result, error, isWorking } = useAnswer(pairVerdicts(comparison));
  const offers = useAnswer(setAside(comparison)).result;
  if (error) throw error;
  const verdicts = result ? rowsOf(result).map(verdictOf) : [];
  return (
    <section className="card verdicts" aria-label="Who is cheaper" aria-busy={isWorking}>
      {comparison.category !== undefined && <h2>{comparison.category}</h2>}
      {verdicts.length === 0 && <p className="muted">{result ? NO_VERDICT : 'Working it out…'}</p>}
      {verdicts.slice(0, FIRST_VERDICTS).map((verdict) => (
        <p key={JSON.stringify([verdict.shop, verdict.rival])} className="verdict">
          <Link to={linkTo('pairs', { shop: verdict.shop, rival: verdict.rival })}>
            <Verdict verdict={verdict} />
          </Link>
        </p>
      ))}
      <p className="muted">
        {offers && <SetAside offers={rowsOf(offers)} currency={comparison.currency} />}
        {verdicts.length > 0 && (
          <Link to={linkTo('pairs')}>
            {verdicts.length > 1 ? `All ${formatNumber(verdicts.length)} pairs` : 'In detail'}
          </Link>
        )}
      </p>
    </section>
  );
}

function SetAside({ offers, currency }: { offers: Row[]; currency: string | null }) {
  return (
    <>
      {describeSetAside(offers)}{' '}
      {offers.some(({ obstacle }) => obstacle === 'no rate') && (
        <>
          <Link to="/rates">Add rates{currency && ` to ${currency}`}</Link>.{' '}
        </>
      )}
    </>
  );
}
