import { Link } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { formatMoney } from '../../display/format.ts';
import { useCollection, useLive } from '../shared/data.ts';
import { targetOf } from './watched-actions.ts';

/** Says so if an item is watched by its own link. */
export function WatchedNote({ itemId }: { itemId: string }) {
  const collection = useCollection();
  const { id } = collection;
  const { data: links } = useLive(`watched ${id}`, () => fetching.listWatched(id));
  const link = links?.find(({ item }) => item?.id === itemId);
  if (!link) return null;
  const target = targetOf(collection, link);
  return (
    <p className="muted">
      You are <Link to="../watching">watching</Link> this item, with{' '}
      {target ? `a target of ${formatMoney(target.price)}` : 'no target'}.
    </p>
  );
}
