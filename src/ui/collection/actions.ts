import type { NavigateFunction } from 'react-router';
import { store } from '../../client/store.ts';
import { askForName } from '../shared/ask.tsx';

export function createCollection(navigate: NavigateFunction) {
  const id = crypto.randomUUID();
  return askForName({
    title: 'New collection',
    action: 'Create',
    save: (name) => store.createCollection(id, name).then(() => navigate(`/c/${id}`)),
  });
}
