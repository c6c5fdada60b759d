import './CollectionLayout.css';
import { Ellipsis } from 'lucide-react';
import { useEffect } from 'react';
import { Link, Navigate, Outlet, useMatch, useNavigate, useParams } from 'react-router';
import { followedIn, SHELF_PRICE } from '../../core/recipe/followed.ts';
import type { CollectionView } from '../../core/views.ts';
import { useWatch } from '../files/use-watch.ts';
import { PickFiles } from '../import/PickFiles.tsx';
import { FollowedPicker, OverviewScreen, WatchNotice } from '../screens.tsx';
import { attempt } from '../shared/ask.tsx';
import { useCollection, useCollectionView } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Menu } from '../shared/Menu.tsx';
import { ScreenTabs } from './ScreenTabs.tsx';

type Action = keyof typeof import('./menu-actions.ts');

export function CollectionLayout() {
  const { collectionId = '' } = useParams();
  const { data: collection, error } = useCollectionView(collectionId);
  const watch = useWatch(collectionId);
  // Its code loads while the store opens.
  const isOverview = useMatch('/c/:id/overview') !== null;
  useEffect(() => (isOverview ? OverviewScreen.preload() : undefined), [isOverview]);
  if (error) throw error;
  if (collection === undefined) return null;
  if (collection === null) {
    return (
      <Empty title="This collection is not here">
        <p>It was deleted, or it is in another browser.</p>
        <Link to="/">See the collections</Link>
      </Empty>
    );
  }
  return (
    <>
      <title>{`${collection.name} · Larder`}</title>
      <Header collection={collection} />
      {watch && <WatchNotice />}
      {collection.revision === null ? (
        <Empty title="Reading the raw files">
          <p>The items appear when that is done. If nothing is running, choose Rebuild from the menu.</p>
        </Empty>
      ) : (
        <Outlet key={collection.id} context={collection} />
      )}
    </>
  );
}

export function FirstScreen() {
  return <Navigate to={useCollection().isWatchList ? 'watching' : 'overview'} replace />;
}

function Header({ collection }: { collection: CollectionView }) {
  const navigate = useNavigate();
  const lazy = (action: Action) => () =>
    attempt('Nothing was done', async () =>
      (await import('./menu-actions.ts'))[action](collection, navigate),
    );
  // Where the shelf price is the only amount and is followed, the picker would be clutter.
  const hasChoice = collection.columns.some(
    ({ type, name, followed }) =>
      type === 'money' &&
      !(followed && name === SHELF_PRICE) &&
      !(collection.isWatchList && !followed && name === 'regular_price'),
  );
  return (
    <header className="collection-header">
      <h1>{collection.name}</h1>
      {hasChoice && <FollowedPicker />}
      <div className="row">
        <PickFiles />
        <Menu
          title="Collection actions"
          label={<Ellipsis />}
          actions={[
            { label: 'Rename', run: lazy('renameCollection') },
            { label: 'Merge into another…', run: lazy('mergeCollection') },
            { label: 'Export a Parquet lake', run: lazy('exportLake') },
            ...(!hasChoice && followedIn(collection.columns)
              ? [{ label: 'Follow no price', run: lazy('followNoPrice') }]
              : []),
            { label: 'Rebuild', run: lazy('rebuildCollection') },
            { label: 'Delete', danger: true, run: lazy('deleteCollection') },
          ]}
        />
      </div>
      <ScreenTabs collection={collection} />
    </header>
  );
}
