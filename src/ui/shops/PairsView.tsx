import { useMemo } from 'react';
import { Link } from 'react-router';
import type { Comparison } from '../../core/comparison/comparison.ts';
import type { Period } from '../../core/comparison/period.ts';
import { pairVerdicts, verdictsByCategory, verdictsOverTime } from '../../core/comparison/queries.ts';
import {
  MEDIAN_NOTE,
  NO_VERDICT,
  type PairVerdict,
  reversed,
  spellSaving,
  verdictOf,
} from '../../core/comparison/wording.ts';
import { has } from '../../core/overview/queries.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { formatNumber, formatPercent } from '../../display/format.ts';
import { rowsOf } from '../../display/rows.ts';
import { Chart } from '../charts/Chart.tsx';
import { AnswerCard, Card } from '../overview/Card.tsx';
import { useAnswer } from '../overview/use-answer.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { linePlot, STEP_NOTES } from './line-plot.ts';
import { inShopOrder } from './shop-order.ts';
import { useShopsLink } from './shops-link.ts';
import { usePeriod } from './use-period.ts';
import { Verdict } from './Verdict.tsx';
import { useWholeRows } from './whole-rows.ts';

export function PairsView({ comparison }: { comparison: Comparison }) {
  const { id } = useCollection();
  const [url, update] = useUrlState<'shop' | 'rival'>();
  const sql = pairVerdicts(comparison);
  const verdicts = useWholeRows(sql)?.map(verdictOf);
  if (!verdicts) return <p className="muted panel-note">Working it out…</p>;
  const bothWays = verdicts.flatMap((verdict) => [verdict, reversed(verdict)]);
  const ofShop = bothWays.filter(({ shop }) => shop === url.shop);
  const chosen = ofShop.find(({ rival }) => rival === url.rival) ?? ofShop[0] ?? verdicts[0];
  if (!chosen)
    return (
      <Empty title="Nothing to compare yet">
        <p>{NO_VERDICT}</p>
        <Link className="button primary" to={`/c/${id}/matches`}>
          Review suggested matches
        </Link>
      </Empty>
    );
  const inOrder = (names: string[]) => inShopOrder(names, comparison.ownSource);
  const rivals = bothWays.flatMap(({ shop, rival }) => (shop === chosen.shop ? rival : []));
  return (
    <>
      <section className="card verdicts" aria-label="Verdict">
        <div className="row">
          <Select
            bare
            label="Shop"
            value={chosen.shop}
            options={inOrder(bothWays.map(({ shop }) => shop))}
            onChange={(shop) => update({ shop, rival: chosen.rival })}
          />
          <span className="muted">against</span>
          <Select
            bare
            label="Rival"
            value={chosen.rival}
            options={inOrder(rivals)}
            onChange={(rival) => update({ shop: chosen.shop, rival })}
          />
        </div>
        <p className="verdict">
          <Verdict verdict={chosen} />
        </p>
        <p className="muted">{MEDIAN_NOTE}</p>
      </section>
      <div className="panels">
        {comparison.price.field.tracked && <OverTime comparison={comparison} pair={chosen} />}
        {has(comparison, 'category') && <ByCategory comparison={comparison} pair={chosen} />}
        {verdicts.length > 1 && (
          <Card title="Every pair" layout="wide" sql={sql}>
            <EveryPair verdicts={verdicts} chosen={chosen} />
          </Card>
        )}
      </div>
    </>
  );
}

interface PairProps {
  comparison: Comparison;
  pair: PairVerdict;
}

const leadOf = ({ shop, rival, medianSaving }: PairVerdict) =>
  medianSaving === 0 ? 'Level' : `${medianSaving > 0 ? shop : rival} by ${spellSaving(medianSaving)}`;

function OverTime({ comparison, pair }: PairProps) {
  const { sources, items } = useCollection();
  const period = usePeriod(Math.min(items, sources.length * pair.shared));
  const sql = period ? verdictsOverTime(comparison, pair, period) : null;
  const answer = useAnswer(sql);
  if (period === null)
    return (
      <Card title="Over time" layout="wide">
        <p className="muted panel-note">Import or fetch another day's scrape, and the trend shows here.</p>
      </Card>
    );
  return (
    <AnswerCard
      title="Over time"
      layout="wide"
      sql={sql ?? undefined}
      answer={answer}
      none="On no day did both shops have a price for a shared product."
    >
      {(result) => period && <SavingChart result={result} pair={pair} period={period} />}
    </AnswerCard>
  );
}

function SavingChart({ result, pair, period }: { result: QueryResult; pair: PairVerdict; period: Period }) {
  const { from, to } = period;
  const { options } = useMemo(() => {
    const points = rowsOf(result).map((row) => {
      const verdict = verdictOf(row);
      const { shop, rival, cheaper, dearer, shared, medianSaving } = verdict;
      const text = `${leadOf(verdict)} at the median\n${shop} cheaper on ${formatNumber(cheaper)} of ${formatNumber(shared)}\n${rival} on ${formatNumber(dearer)}`;
      return { time: Date.parse(String(row.day)), series: shop, value: -medianSaving, text };
    });
    return linePlot(points, { from, to }, { level: 0, tickFormat: formatPercent });
  }, [result, from, to]);
  return (
    <>
      <Chart label={`${pair.shop} against ${pair.rival}`} options={options} />
      <p className="muted">
        Below zero, {pair.shop} was the cheaper at the median, and above it {pair.rival}. Each point is the
        verdict as it stood on that day.{STEP_NOTES[period.step]}
      </p>
    </>
  );
}

const counted = (
  id: string,
  header: string,
  count: (verdict: PairVerdict) => number,
): TableColumn<PairVerdict> => ({
  id,
  header,
  numeric: true,
  card: 'line',
  cell: (verdict) => formatNumber(count(verdict)),
});

function ByCategory({ comparison, pair }: PairProps) {
  const linkTo = useShopsLink();
  const sql = verdictsByCategory(comparison, pair);
  const rows = useWholeRows(sql)?.map((row) => ({ ...verdictOf(row), category: String(row.category) }));
  const columns: TableColumn<PairVerdict & { category: string }>[] = [
    {
      id: 'category',
      header: 'Category',
      isName: true,
      cell: ({ category }) => <Link to={linkTo('', { category })}>{category}</Link>,
    },
    { id: 'lead', header: 'Cheaper at the median', card: 'line', cell: leadOf },
    counted('shared', 'Shared', ({ shared }) => shared),
    counted('cheaper', `Cheaper at ${pair.shop}`, ({ cheaper }) => cheaper),
    counted('dearer', `At ${pair.rival}`, ({ dearer }) => dearer),
    counted('same', 'Same', ({ shared, cheaper, dearer }) => shared - cheaper - dearer),
  ];
  return (
    <Card title="By category" layout="wide" sql={sql} isWorking={!rows}>
      {rows && (
        <DataTable label="By category" columns={columns} fitRows={12} order={sql} {...allRows(rows)} />
      )}
    </Card>
  );
}

function EveryPair({ verdicts, chosen }: { verdicts: PairVerdict[]; chosen: PairVerdict }) {
  const linkTo = useShopsLink();
  const isChosen = ({ shop, rival }: PairVerdict) =>
    [shop, rival].every((name) => name === chosen.shop || name === chosen.rival);
  return (
    <ul className="every-pair">
      {verdicts.map((verdict) => (
        <li key={JSON.stringify([verdict.shop, verdict.rival])}>
          <Link
            to={linkTo('pairs', { shop: verdict.shop, rival: verdict.rival })}
            aria-current={isChosen(verdict)}
            onClick={({ currentTarget }) =>
              currentTarget.closest('.screen')?.firstElementChild?.scrollIntoView()
            }
          >
            <Verdict verdict={verdict} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
