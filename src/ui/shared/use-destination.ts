import { useState } from 'react';
import { store } from '../../client/store.ts';
import { unusedName } from '../../core/file-names.ts';
import { useCollections } from './data.ts';

/** The collection that something goes to: the one chosen, or else the usual one, or else a new one with this name. */
export function useDestination(usualId: string | undefined, newName: string) {
  const collections = useCollections().data ?? [];
  const [newId] = useState(() => crypto.randomUUID());
  const [chosen, choose] = useState<string>();
  const id = chosen ?? usualId ?? newId;
  const isNew = id === newId && !collections.some((one) => one.id === id);
  const others = collections.filter((one) => one.id !== newId);
  const name = unusedName(
    newName,
    others.map((one) => one.name),
  );
  return {
    id,
    /** Undefined until the collection exists. */
    storedId: isNew ? undefined : id,
    options: [...others.map((one) => [one.id, one.name] as const), [newId, `${name} (new)`] as const],
    choose,
    /** Makes the collection if need be, and gives its id. */
    async open(): Promise<string> {
      if (isNew) await store.createCollection(id, name);
      return id;
    },
  };
}
