import {
  commonestCurrency,
  edgesFor,
  isOverTime,
  isQuantity,
  MEASURES,
  PERIODS,
  type Question,
  SOURCE,
  type Spread,
  spreadOf,
} from '../../core/overview/explore-queries.ts';
import type { Scope } from '../../core/overview/slice.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import { SERIES_COLORS } from '../../display/charts/palette.ts';
import { rowsOf } from '../../display/rows.ts';
import { useAnswer } from '../overview/use-answer.ts';
import { useChosenView } from '../overview/ViewSelect.tsx';
import { useCollection } from '../shared/data.ts';
import { useUrlState } from '../shared/url-state.ts';

const MOST_BARS = 20;

export type Setting = 'measure' | 'field' | 'by' | 'when';

/** What the URL asks for. It is ready once the data has given its currency and its ranges. */
export function useQuestion() {
  const { columns, currencies, currency: reporting } = useCollection();
  const [url] = useUrlState<Setting>();
  const { view } = useChosenView();
  const quantities = columns.filter(isQuantity);
  const named = quantities.find(({ name }) => name === url.field);
  const measure =
    quantities.length === 0 ? 'count' : (MEASURES.find((one) => one === url.measure) ?? 'median');
  const field = measure === 'count' ? named : (named ?? followedIn(columns) ?? quantities[0]);
  const by = [SOURCE, ...columns].find(({ name }) => name === url.by);
  const period = PERIODS.find((one) => one === url.when) ?? 'now';

  // A collection that follows no price may have no reporting currency.
  const money = reporting === null ? [field, by].find((one) => one?.type === 'money') : undefined;
  const commonest = useAnswer(money ? commonestCurrency(money) : null);
  const code = money && commonest.result?.rows[0]?.[0];
  const currency = typeof code === 'string' ? code : reporting;
  const scope: Scope = { columns, currency, currencies, view: view?.filter, source: view?.filter.source };
  const hasCurrency = !money || !commonest.isWorking;

  const isRanged = by !== undefined && isQuantity(by);
  const spread = useAnswer(isRanged && hasCurrency ? spreadOf(scope, by) : null);
  const [row] = isRanged && spread.result ? rowsOf(spread.result) : [];
  // One line is kept for the items with no value.
  const edges = row ? edgesFor(row as Spread, isOverTime(period) ? SERIES_COLORS - 1 : MOST_BARS) : [];

  const question: Question = { measure, field, by, edges, period };
  const missing = [named ? undefined : url.field, by ? undefined : url.by].find(Boolean);
  return { scope, question, missing, isReady: hasCurrency && !(isRanged && spread.isWorking) };
}
