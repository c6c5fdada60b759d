import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { matchPath } from 'react-router';
import { store } from '../../client/store.ts';
import { inQuotes } from '../../core/lookups/fields.ts';
import { lookupArgumentAt } from '../../core/lookups/typing.ts';

/** Completes the names of the open collection's tables, and of their columns, within a lookup. */
export async function completeLookup({ state, pos }: CompletionContext): Promise<CompletionResult | null> {
  const argument = lookupArgumentAt(state.sliceDoc(0, pos));
  const id = matchPath('/c/:id/*', location.hash.slice(1).split('?')[0] ?? '')?.params.id;
  if (!argument || !id) return null;
  const { table, typed } = argument;
  const lookups = await store.listLookups(id);
  const named = table === undefined ? lookups : (lookups.find(({ name }) => name === table)?.columns ?? []);
  return {
    from: pos - (typed?.length ?? 0),
    options: named.map(({ name }) => ({
      label: name,
      apply: typed === undefined ? inQuotes(name) : inQuotes(name).slice(1, -1),
      detail: table === undefined ? 'table' : 'column',
    })),
  };
}
