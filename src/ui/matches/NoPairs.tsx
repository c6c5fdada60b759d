import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { messageOf } from '../../core/errors.ts';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { LISTS } from './lists.ts';
import { UndoButton } from './Queue.tsx';
import type { Review } from './use-review.ts';

/** Why a list is empty, and what to do next. */
export function NoPairs({ review }: { review: Review }) {
  const { id, sources, columns } = useCollection();
  const { filter, search, isReady, data } = review;
  const empty = (title: string, advice: ReactNode, action?: ReactNode) => (
    <Empty title={title}>
      <p>{advice}</p>
      <div className="row">
        {action}
        {review.canUndo && <UndoButton review={review} />}
      </div>
    </Empty>
  );
  const button = (label: string, onClick: () => void) => (
    <button type="button" className="button" onClick={onClick}>
      {label}
    </button>
  );

  if (!isReady && search.error)
    return empty(
      search.error.name === 'CancelledError' ? 'The search was cancelled' : 'The search failed',
      search.error.name === 'CancelledError' ? 'Nothing has changed.' : messageOf(search.error),
      button('Look for matches', () => review.searchAgain()),
    );
  if (!isReady)
    return (
      <Empty title="Looking for matches…">
        <p>This runs on your device. You can go on working meanwhile.</p>
      </Empty>
    );
  if (filter.sources)
    return empty(
      `None for ${filter.sources.join(' and ')}`,
      'Other shops may have some.',
      button('Show all shops', () => review.show({ shop: undefined, against: undefined })),
    );
  if (filter.list === 'rejected')
    return empty('Nothing is rejected', 'A pair that you reject or unlink is kept here.');
  if (filter.list === 'linked')
    return empty(
      'Nothing is linked yet',
      'Accept a suggestion, or use Link another item on any item’s screen.',
    );
  if (sources.length < 2)
    return empty(
      'Matching takes two shops',
      'Import a scrape of another shop into this collection. If your files already hold several, set the source in the recipe.',
      <Link to={`/c/${id}/recipes`}>See the recipes</Link>,
    );
  if (!columns.some(({ name }) => /^(name|title)$/i.test(name)))
    return empty(
      'Matching needs names',
      'In the recipe, give the field that holds a product’s name the name “name”.',
      <Link to={`/c/${id}/recipes`}>See the recipes</Link>,
    );
  const next = (['recommended', 'gtins', 'otherPacks', 'unsure'] as const).find((list) => data?.counts[list]);
  return empty(
    'Nothing to review here',
    'New items are looked at after each import. To link a pair that was missed, use Link another item on an item’s screen.',
    <>
      <Link className="button primary" to={`/c/${id}/shops`}>
        See who is cheaper
      </Link>
      {next && button(`Review: ${LISTS[next].label}`, () => review.show({ list: next }))}
    </>,
  );
}
