import './panels.css';
import { LayoutList } from 'lucide-react';
import { dayOf } from '../../core/days.ts';
import type { Settings } from '../../display/cards/card.ts';
import { overviewOf } from '../../display/cards/overview.ts';
import { countOf } from '../../display/format.ts';
import { AllRuleNotices } from '../fetching/RuleNotices.tsx';
import { Notices } from '../health/HealthNotices.tsx';
import { useHealthQuery } from '../health/use-health.ts';
import { NoItems } from '../items/NoItems.tsx';
import { dayIn } from '../shared/DayInput.tsx';
import { useCollection } from '../shared/data.ts';
import { useUrlState } from '../shared/url-state.ts';
import { LinkBox } from '../watch/LinkBox.tsx';
import { arrangeCards } from './ArrangeDialog.tsx';
import { Filters } from './Filters.tsx';
import { OverviewCard } from './OverviewCard.tsx';
import { SaveReport } from './SaveReport.tsx';
import { lookupsOf } from './use-answer.ts';
import { MissingView, useChosenView } from './ViewSelect.tsx';

const LIST_ROWS = 6;

export function OverviewScreen() {
  const collection = useCollection();
  const [url] = useUrlState<keyof Settings>();
  const { isMissing } = useChosenView();
  const { data: health, isPlaceholderData } = useHealthQuery();
  if (collection.items === 0)
    return (
      <div className="screen">
        <LinkBox collection={collection} />
        <NoItems />
      </div>
    );
  if (isMissing) return <MissingView />;
  if (!health) return null;

  const settings = { ...url, from: dayIn(url.from), to: dayIn(url.to) };
  const input = {
    collection,
    health,
    settings,
    today: dayOf(Date.now()),
    readLookup: lookupsOf(collection.id),
  };
  const overview = overviewOf(input, LIST_ROWS);
  const { cards, shown, viewNote } = overview;
  return (
    <div className="screen overview">
      <div className="row">
        <Filters overview={overview} />
        <span className="row push">
          <button type="button" className="button quiet" onClick={() => arrangeCards(overview)}>
            <LayoutList /> Arrange
          </button>
          <SaveReport input={input} />
        </span>
      </div>
      {viewNote && <p className="muted">{viewNote}</p>}
      <Notices notices={overview.notices} />
      {collection.hasFetched && !shown.some(({ notices }) => notices) && <AllRuleNotices />}
      <div className="panels">
        {shown.map((card) => (
          <OverviewCard key={card.id} card={card} overview={overview} isOutdated={isPlaceholderData} />
        ))}
      </div>
      {shown.length < cards.length && (
        <p className="muted">
          <button type="button" className="link" onClick={() => arrangeCards(overview)}>
            {countOf(cards.length - shown.length, 'hidden card')}
          </button>
        </p>
      )}
    </div>
  );
}
