import { store } from '../../client/store.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { useLive } from '../shared/data.ts';

export function UnreadBadge({ collectionId }: { collectionId: string }) {
  const count = useLive('unread', () => store.countUnread()).data?.[collectionId];
  if (!count) return null;
  return (
    <b className="badge unread" title={countOf(count, 'unread alert')}>
      {formatNumber(count)}
    </b>
  );
}
