import { Link } from 'react-router';
import type { SuspectView } from '../../core/views.ts';
import { countOf, formatDay, formatMoney } from '../../display/format.ts';
import { reasonOf } from './doubts.ts';

interface Props {
  collectionId: string;
  count: number;
  examples: SuspectView[];
  /** Called when a link is followed, so that a dialog around the list can close. */
  onLeave?(): void;
}

/** A few of an import's suspect prices, for its report. */
export function SuspectList({ collectionId, count, examples, onLeave }: Props) {
  const [first] = examples;
  if (!first) return null;
  return (
    <div className="notice">
      <p>
        {countOf(count, 'price is', 'prices are')} suspect: kept, but left out of lows, highs and alerts.{' '}
        <Link to={`/c/${collectionId}/problems?cause=${first.doubt}`} onClick={onLeave}>
          See the suspect prices
        </Link>
      </p>
      <ul>
        {examples.map((suspect) => (
          <li key={`${suspect.itemId} ${suspect.time}`}>
            <Link to={`/c/${collectionId}/items/${suspect.itemId}`} onClick={onLeave}>
              {suspect.title}
            </Link>
            : <strong>{formatMoney(suspect.price)}</strong> on {formatDay(suspect.time)} ({reasonOf(suspect)})
          </li>
        ))}
      </ul>
    </div>
  );
}
