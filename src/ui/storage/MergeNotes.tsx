import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import type { MergeNote } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';
import { useLive } from '../shared/data.ts';

const useMergeNotes = () => useLive('merge notes', () => store.listMergeNotes()).data ?? [];

const OTHER_CHOICES: Record<MergeNote['kind'], string | undefined> = {
  joined: 'Keep them apart',
  rejoined: undefined,
  conflict: 'Use the other',
  deletion: 'Delete it after all',
  copy: undefined,
  matches: undefined,
};

export function MergeNotesCard() {
  return (
    useMergeNotes().length > 0 && (
      <section className="card stack" aria-label="After merging">
        <h2>After merging</h2>
        <MergeNotes />
      </section>
    )
  );
}

export function MergeNotes() {
  const settle = ({ id, kind }: MergeNote, choice: 'kept' | 'other') =>
    attempt('Nothing was changed', () => {
      if (kind !== 'joined' && kind !== 'rejoined') return store.settleConflict(id, choice);
      return choice === 'kept' ? store.keepTogether(id) : store.keepApart(id);
    });
  return useMergeNotes().map((note) => (
    <div key={note.id} className="notice stack merge-note">
      <p>{note.text}</p>
      {note.differences?.map(({ setting, kept, other }) => (
        <p key={setting}>
          <strong>{setting}</strong> is <code>{kept}</code>, and in the other version <code>{other}</code>
        </p>
      ))}
      <div className="row">
        <button type="button" className="button" onClick={() => settle(note, 'kept')}>
          Leave it so
        </button>
        {note.kind === 'matches' && (
          <Link
            to={`/c/${note.id}/matches?list=rejected`}
            onClick={(event) => event.currentTarget.closest('dialog')?.close()}
          >
            See the rejected pairs
          </Link>
        )}
        {OTHER_CHOICES[note.kind] && (
          <button type="button" className="button" onClick={() => settle(note, 'other')}>
            {OTHER_CHOICES[note.kind]}
          </button>
        )}
      </div>
    </div>
  ));
}
