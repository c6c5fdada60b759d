import { Link } from 'react-router';
import { isOverTime, type Question } from '../../core/overview/explore-queries.ts';
import type { Scope } from '../../core/overview/slice.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { marketNotes } from '../../display/cards/market-notes.ts';
import { countOf } from '../../display/format.ts';
import { rowsOf, sumOf } from '../../display/rows.ts';
import { useHealth } from '../health/use-health.ts';
import { LinkedText } from '../shared/LinkedText.tsx';

/** Says which items the figures are of, and which are left out. */
export function FigureNotes({
  result,
  question,
  scope,
}: {
  result: QueryResult;
  question: Question;
  scope: Scope;
}) {
  const { field, by, period } = question;
  const health = useHealth()?.filter(({ source }) => source === (scope.source ?? source));
  const all = rowsOf(result);
  const rows = all.filter(({ day }) => day === all[0]?.day);
  const leftOut = Object.entries({
    no_value: `with no ${field && wordsFor(field)}`,
    suspect: 'with a suspect price',
    no_rate: `with no rate to ${scope.currency ?? 'a reporting currency'}`,
  }).flatMap(([column, why]) =>
    sumOf(rows, column) > 0 ? `${countOf(sumOf(rows, column), 'item')} ${why}` : [],
  );
  return (
    <p className="muted">
      {whatCounts(question, scope)}
      {by?.type === 'money' &&
        ` Groups are in ${scope.currency ?? 'no currency'}, and a suspect amount or one with no rate counts as no value.`}
      {isOverTime(period) && health && (
        <LinkedText text={marketNotes({ health, mixesSources: by?.name !== 'source' })} />
      )}
      {leftOut.length > 0 &&
        ` Left out${isOverTime(period) ? ' on the last day' : ''}: ${leftOut.join(', ')}.`}{' '}
      {sumOf(all, 'no_rate') > 0 && <Link to="/rates">Add rates</Link>}
    </p>
  );
}

function whatCounts({ field, by, period }: Question, { view }: Scope): string {
  if (!isOverTime(period)) {
    if (view?.status) return `Items that are ${view.status}, with their latest values.`;
    return period === 'now'
      ? 'Live items, with their latest values. An item is live until two scrapes in a row lack it.'
      : 'Every item, gone ones too, with its latest values.';
  }
  const untracked = [field, by].find((one) => one && !one.tracked);
  return [
    `What was listed on ${period === 'day' ? 'each day with a scrape' : `the last scraped day of each ${period}`}.`,
    view ? " The view tests that day's values, and not the latest or the status." : '',
    untracked
      ? ` The field "${untracked.name}" is not tracked, so its latest value stands for every day.`
      : '',
  ].join('');
}
