import '../overview/panels.css';
import { Pin, PinOff } from 'lucide-react';
import { Link } from 'react-router';
import {
  explore,
  isOverTime,
  isQuantity,
  MEASURES,
  type Question,
  SOURCE,
} from '../../core/overview/explore-queries.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import { labelOf } from '../../display/format.ts';
import { QueryChart } from '../charts/QueryChart.tsx';
import { NoItems } from '../items/NoItems.tsx';
import { AnswerCard } from '../overview/Card.tsx';
import { useAnswer } from '../overview/use-answer.ts';
import { MissingView, useChosenView, ViewSelect } from '../overview/ViewSelect.tsx';
import { CurrencyPicker } from '../rates/CurrencyPicker.tsx';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { askToSave } from '../sql/save-query.ts';
import { isSameChart } from '../sql/sql-link.ts';
import { unpin } from '../sql/unpin.ts';
import { FigureNotes } from './FigureNotes.tsx';
import { FigureTable } from './FigureTable.tsx';
import { type Setting, useQuestion } from './use-question.ts';

const PERIOD_LABELS: Record<Question['period'], string> = {
  now: 'Now',
  ever: 'All ever listed',
  day: 'Over time, by day',
  week: 'Over time, by week',
  month: 'Over time, by month',
};

export function ExploreScreen() {
  const collection = useCollection();
  const { view, isMissing } = useChosenView();
  const { scope, question, missing, isReady } = useQuestion();
  const { sql, chart, ...names } = explore(scope, question);
  const answer = useAnswer(isReady && !isMissing && collection.items > 0 ? sql : null);
  if (collection.items === 0) return <NoItems />;
  if (isMissing) return <MissingView />;

  const title = titleOf(question, view?.name);
  const pinned = collection.queries.find((query) => query.sql === sql && isSameChart(query.chart, chart));
  const pin = pinned ? (
    <button type="button" className="button" onClick={() => unpin(collection.id, pinned)}>
      <PinOff /> Unpin from overview
    </button>
  ) : (
    <button
      type="button"
      className="button"
      disabled={!answer.result}
      onClick={() => askToSave(collection, sql, chart, title)}
    >
      <Pin /> Pin to overview
    </button>
  );
  return (
    <div className="screen">
      <Settings question={question} />
      {missing && (
        <p className="notice">This collection has no field "{missing}" to use here. Choose another.</p>
      )}
      <AnswerCard title={title} sql={sql} chart={chart} controls={pin} answer={answer} none="No item fits.">
        {(result) => (
          <>
            <QueryChart label={title} sql={sql} result={result} spec={chart} />
            <FigureTable result={result} question={question} {...names} />
            <FigureNotes result={result} question={question} scope={scope} />
          </>
        )}
      </AnswerCard>
      <p className="muted">
        For a figure such as price per square metre, <Link to="../recipes">add a field with a formula</Link>.
        To narrow the items, <Link to="../items">save a view</Link>.
      </p>
    </div>
  );
}

function titleOf({ measure, field, by, period }: Question, view: string | undefined): string {
  const figure = !field
    ? 'Items'
    : `${measure === 'count' ? 'Items with' : labelOf(measure)} ${wordsFor(field)}`;
  const when = isOverTime(period) ? `, each ${period}` : period === 'ever' ? ', all ever listed' : '';
  return `${figure}${by ? ` by ${wordsFor(by)}` : ''}${when}${view ? ` (${view})` : ''}`;
}

const optionOf = ({ name }: Column) => [name, labelOf(name)] as const;

function Settings({ question: { measure, field, by, period } }: { question: Question }) {
  const { columns } = useCollection();
  const [, update] = useUrlState<Setting>();
  const quantities = columns.filter(isQuantity);
  return (
    <search className="row explore-settings">
      <Select
        label="Show"
        value={measure}
        options={MEASURES.filter((one) => one === 'count' || quantities.length > 0).map(
          (one) => [one, labelOf(one)] as const,
        )}
        onChange={(chosen) => update({ measure: chosen })}
      />
      <Select
        label="Of"
        none={measure === 'count' ? 'Items' : undefined}
        value={field?.name}
        options={quantities.map(optionOf)}
        onChange={(chosen) => update({ field: chosen })}
      />
      <Select
        label="By"
        none="Nothing"
        value={by?.name}
        options={[SOURCE, ...columns].map(optionOf)}
        onChange={(chosen) => update({ by: chosen })}
      />
      <Select<string>
        label="When"
        value={period}
        options={Object.entries(PERIOD_LABELS)}
        onChange={(when) => update({ when })}
      />
      <ViewSelect />
      <span className="push">{[field, by].some((one) => one?.type === 'money') && <CurrencyPicker />}</span>
    </search>
  );
}
