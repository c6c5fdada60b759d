import type { NavigateFunction } from 'react-router';
import { store } from '../../client/store.ts';
import type { LookupReport } from '../../core/lookups/table.ts';
import { ask } from '../shared/ask.tsx';
import { LookupDialog, type LookupRequest } from './LookupDialog.tsx';

/** Shows a file as a table, and then the table if the user keeps it. Rejects if the file cannot be one. */
export async function keepLookup(request: LookupRequest, navigate: NavigateFunction) {
  const { target, name, file, options = {} } = request;
  const initial = await store.previewLookup(target, name, file, options);
  const taken = 'id' in target ? (await store.listLookups(target.id)).map((one) => one.name) : [];
  const outcome = await ask<LookupReport | 'scrape'>((reply) => (
    <LookupDialog {...request} {...{ initial, taken, reply }} />
  ));
  if (typeof outcome === 'object') navigate(`/c/${outcome.collectionId}/files?table=${outcome.name}`);
  return outcome;
}
