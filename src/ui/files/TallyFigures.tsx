import type { Tally } from '../../core/history/report.ts';
import { formatNumber } from '../../display/format.ts';

export const TALLY_COUNTS: { count: keyof Tally; label: string; meaning: string }[] = [
  {
    count: 'read',
    label: 'Records read',
    meaning: 'New, changed, unchanged, repeated and rejected together',
  },
  { count: 'new', label: 'New', meaning: 'First sightings of an item' },
  {
    count: 'changed',
    label: 'Changed',
    meaning: 'Sightings where a tracked field differs from the one before',
  },
  { count: 'unchanged', label: 'Unchanged', meaning: 'Sightings with nothing new' },
  { count: 'repeated', label: 'Repeated', meaning: 'The item had already been seen at that time' },
  {
    count: 'rejected',
    label: 'Rejected',
    meaning: 'Unreadable records, and those with no key or required field',
  },
  { count: 'problems', label: 'Problems', meaning: 'Rejected records, unreadable values and conflicts' },
];

export function TallyFigures({ tally }: { tally: Tally }) {
  return (
    <dl className="figures">
      {TALLY_COUNTS.map(({ count, label, meaning }) => (
        <div key={count} title={meaning}>
          <dt>{label}</dt>
          <dd>{formatNumber(tally[count])}</dd>
        </div>
      ))}
    </dl>
  );
}
