import { jobs, store } from '../../client/store.ts';
import type { UnfinishedWork } from '../../core/views.ts';
import { useLive, useObservable } from '../shared/data.ts';

const NAMES_SHOWN = 20;

export function UnfinishedNotices() {
  const { data: unfinished = [] } = useLive('unfinished', () => store.listUnfinished());
  // Running or stalled work may be about these very files.
  if (useObservable(jobs).length > 0) return null;
  return unfinished.map((work) => (
    <div key={work.id} className="notice banner row" role="alert">
      <p>{messageFor(work)}</p>
      <button type="button" className="link push" onClick={() => store.dismissUnfinished(work.id)}>
        Dismiss
      </button>
    </div>
  ));
}

function messageFor({ kind, files }: UnfinishedWork): string {
  const names = files.slice(0, NAMES_SHOWN).map(({ name }) => name);
  if (files.length > NAMES_SHOWN) names.push(`${files.length - NAMES_SHOWN} more`);
  const list = new Intl.ListFormat('en').format(names);
  if (kind === 'recipe')
    return `Larder stopped before it had saved your change to the recipe ${list}. Make it again.`;
  if (kind === 'restore')
    return `Larder stopped while it was restoring ${list}. Restore it again: nothing is doubled.`;
  return `Larder stopped before it had stored ${list}. Drop ${files.length === 1 ? 'it' : 'them'} again: nothing is doubled.`;
}
