import type { ReactNode } from 'react';
import { Link, useMatch } from 'react-router';
import type { CollectionView } from '../../core/views.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { UnreadBadge } from '../alerts/UnreadBadge.tsx';

interface Tab {
  to: string;
  label: string;
  note?: ReactNode;
  /** The screens that it stands for. They get a row of their own while one of them is open. */
  within?: Tab[];
  /** False where it would have nothing to show. It still appears while it is open. */
  applies?: boolean;
}

const counted = (count: number) => count > 0 && <small>{formatNumber(count)}</small>;

/** First the screens that give answers, then those that look after the data. */
export function ScreenTabs({ collection }: { collection: CollectionView }) {
  const { id, items, files, sources, columns } = collection;
  const problems = collection.problems + collection.suspect;
  const screen = useMatch('/c/:id/:screen/*')?.params.screen;
  const answers: Tab[] = [
    { to: 'overview', label: 'Overview' },
    { to: 'items', label: 'Items', note: counted(items) },
    { to: 'watching', label: 'Watching', note: counted(collection.watchedLinks) },
    {
      to: 'shops',
      label: 'Shops',
      applies: sources.length > 1,
      within: [
        { to: 'shops', label: 'Who is cheaper' },
        { to: 'matches', label: 'Matches' },
      ],
    },
    { to: 'deals', label: 'Deals', applies: columns.some(({ name }) => name === 'promotion') },
    { to: 'explore', label: 'Explore' },
    { to: 'alerts', label: 'Alerts', note: <UnreadBadge collectionId={id} /> },
    { to: 'sql', label: 'SQL' },
  ];
  const upkeep: Tab[] = [
    {
      to: 'files',
      label: 'Data',
      note: problems > 0 && (
        <b className="badge" title={countOf(problems, 'problem')}>
          {formatNumber(problems)}
        </b>
      ),
      within: [
        { to: 'files', label: 'Files', note: counted(files) },
        { to: 'problems', label: 'Problems', note: counted(problems) },
        { to: 'recipes', label: 'Recipes' },
        { to: 'health', label: 'Health' },
      ],
    },
    {
      to: 'fetch',
      label: 'Fetch',
      within: [
        { to: 'fetch', label: 'Fetchers' },
        { to: 'backtest', label: 'Backtest' },
      ],
    },
  ];
  const isOpen = ({ to, within }: Tab): boolean =>
    within?.some(isOpen) ?? to === (screen === 'compare' ? 'items' : screen);
  const row = (className: string, tabs: Tab[] | undefined) =>
    tabs && (
      <div className={className}>
        {tabs.map(
          (tab) =>
            (tab.applies !== false || isOpen(tab)) && (
              <Link key={tab.to} to={tab.to} aria-current={isOpen(tab) && (tab.within ? true : 'page')}>
                {tab.label} {tab.note}
              </Link>
            ),
        )}
      </div>
    );
  return (
    <nav aria-label="Screens">
      {row('tabs', answers)}
      {row('tabs upkeep', upkeep)}
      {row('subtabs', [...answers, ...upkeep].find(isOpen)?.within)}
    </nav>
  );
}
