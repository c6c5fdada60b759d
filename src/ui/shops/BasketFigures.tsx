import { useMemo } from 'react';
import { Link } from 'react-router';
import type { Basket } from '../../core/comparison/basket.ts';
import type { Contents } from '../../core/comparison/basket-lines.ts';
import { basketCosts, basketIndex } from '../../core/comparison/basket-queries.ts';
import type { Comparison } from '../../core/comparison/comparison.ts';
import type { Period } from '../../core/comparison/period.ts';
import type { QueryResult, Row } from '../../core/sql/results.ts';
import { listed } from '../../core/wording.ts';
import { costColumns } from '../../display/cards/baskets.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { rowsOf } from '../../display/rows.ts';
import type { Text } from '../../display/text.ts';
import { basketVerdict, coverageOf, NO_COSTS } from '../../display/verdicts.ts';
import { Chart } from '../charts/Chart.tsx';
import { AnswerCard } from '../overview/Card.tsx';
import { tableColumnOf } from '../overview/CardBlock.tsx';
import { useAnswer } from '../overview/use-answer.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { LinkedText } from '../shared/LinkedText.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { BasketLines } from './BasketLines.tsx';
import { linePlot, STEP_NOTES } from './line-plot.ts';
import { useContents } from './use-contents.ts';
import { usePeriod } from './use-period.ts';

const NAMED_KEYS = 5;

interface Props {
  comparison: Comparison;
  contents: Contents;
}

export function BasketFigures({ comparison, basket }: { comparison: Comparison; basket: Basket }) {
  const { contents, error } = useContents(basket);
  if (error)
    return (
      <p className="notice error" role="alert">
        {error.message}
      </p>
    );
  if (!contents) return <p className="muted panel-note">Working it out…</p>;
  const { skipped, lines } = contents;
  return (
    <>
      {skipped.length > 0 && (
        <p className="notice">
          Left out, for want of a key with one weight above zero: {countOf(skipped.length, 'row')}
          {skipped.length > NAMED_KEYS ? ', such as ' : ', '}
          {listed(skipped.slice(0, NAMED_KEYS))}.
        </p>
      )}
      <div className="panels">
        {lines.length > 0 && <Costs comparison={comparison} contents={contents} />}
        <BasketLines comparison={comparison} basket={basket} contents={contents} />
        {lines.length > 0 && comparison.price.field.tracked && (
          <Index comparison={comparison} contents={contents} />
        )}
      </div>
    </>
  );
}

function Costs({ comparison, contents }: Props) {
  const { id } = useCollection();
  const [url, update] = useUrlState<'without'>();
  const leftOut = url.without?.split('\n') ?? [];
  const sql = basketCosts(comparison, contents, leftOut);
  const all = contents.lines.length;
  const { currency } = comparison;
  const answer = useAnswer(sql);
  const rows = answer.result ? rowsOf(answer.result) : [];
  const toggle = (shop: string) =>
    update({
      without: (leftOut.includes(shop) ? leftOut.filter((one) => one !== shop) : [...leftOut, shop]).join(
        '\n',
      ),
    });
  const columns: TableColumn<Row>[] = [
    {
      id: 'shop',
      header: 'Shop',
      isName: true,
      cell: ({ source }) => (
        <label>
          <input
            type="checkbox"
            checked={!leftOut.includes(String(source))}
            onChange={() => toggle(String(source))}
          />{' '}
          {String(source)}
          {source === comparison.ownSource && ' (mine)'}
        </label>
      ),
    },
    ...costColumns(rows, all, comparison).map(tableColumnOf),
  ];

  const entered = rows.filter(({ source }) => !leftOut.includes(String(source)));
  const verdict: Text = basketVerdict(entered, all, currency) ?? [
    entered.length === 0
      ? 'Tick the shops to compare.'
      : 'No line is on sale at all the ticked shops. Untick some to compare the others.',
  ];

  return (
    <AnswerCard title="Cost by shop" layout="wide" sql={sql} answer={answer} none={NO_COSTS}>
      {() => (
        <>
          <p className="verdict">
            <LinkedText text={verdict} />
          </p>
          <DataTable label="Cost by shop" columns={columns} fitRows={10} {...allRows(rows)} />
          <p className="muted">
            Like for like counts only the lines that every ticked shop has. A shop may have more than Larder
            knows of: <Link to={`/c/${id}/matches`}>review the matches</Link>.
          </p>
        </>
      )}
    </AnswerCard>
  );
}

function Index({ comparison, contents }: Props) {
  const { sources, items } = useCollection();
  // A key may match any number of items, and a chosen item about one at each shop.
  const mostItems =
    contents.lines[0]?.label === null ? Math.min(items, contents.lines.length * sources.length) : items;
  const period = usePeriod(mostItems);
  const sql = period ? basketIndex(comparison, contents, period) : null;
  const answer = useAnswer(sql);
  if (period === null) return null;
  return (
    <AnswerCard
      title="Index over time"
      layout="wide"
      sql={sql ?? undefined}
      answer={answer}
      none="No scrape has a price for any of it."
    >
      {(result) => period && <IndexChart result={result} period={period} all={contents.lines.length} />}
    </AnswerCard>
  );
}

function IndexChart({
  result,
  period: { from, to, step },
  all,
}: {
  result: QueryResult;
  period: Period;
  all: number;
}) {
  const { options, ends } = useMemo(() => {
    const points = rowsOf(result).map((row) => ({
      time: Date.parse(String(row.day)),
      series: String(row.source),
      value: Number(row.price_index),
      text: `${row.source}: ${formatNumber(Number(row.price_index))}\n${coverageOf(row.lines, row.weight_share, all)}`,
    }));
    return linePlot(points, { from, to }, { level: 100, tickFormat: formatNumber });
  }, [result, from, to, all]);
  const legend = ends.map(({ point, color }) => ({ label: `${point.text.replace('\n', ' (')})`, color }));
  return (
    <>
      <Chart label="Basket index" options={options} legend={legend} />
      <p className="muted">
        Each shop starts at 100. Only changes of price move it: not items that come or go, nor exchange rates.
        {STEP_NOTES[step]}
        {result.truncated && ' There are too many shops to draw them all.'}
      </p>
    </>
  );
}
