import { useState } from 'react';
import type { NavigateFunction } from 'react-router';
import { store } from '../../client/store.ts';
import type { CollectionSummary } from '../../core/views.ts';
import { ask, attempt } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { useCollections } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';

export const mergeCollection = (collection: CollectionSummary, navigate: NavigateFunction) =>
  attempt('The collections were not merged', async () => {
    const into = await ask<string>((reply) => <MergeDialog collection={collection} reply={reply} />);
    if (!into) return;
    await store.mergeCollections(collection.id, into);
    navigate(`/c/${await store.viewCollection(into).then((merged) => merged?.id)}`);
  });

function MergeDialog({ collection, reply }: { collection: CollectionSummary; reply(into?: string): void }) {
  const others = (useCollections().data ?? []).filter(({ id }) => id !== collection.id);
  const [into, setInto] = useState<string>();
  return (
    <Dialog
      title={`Merge ${collection.name} into another collection`}
      onCancel={() => reply()}
      onSubmit={() => reply(into)}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button danger" disabled={!into}>
            Merge
          </button>
        </>
      }
    >
      <Select
        label="Into"
        none="Choose…"
        value={into}
        options={others.map(({ id, name }) => [id, name] as const)}
        onChange={setInto}
      />
      <p>
        Its files, recipes, queries, rules and fetchers move there. Items of the same source and key become
        one. This cannot be undone.
      </p>
    </Dialog>
  );
}
