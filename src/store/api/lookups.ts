import type { Target } from '../../core/intake.ts';
import type { StoredLookup } from '../../core/lookups/schema.ts';
import type { LookupOptions } from '../../core/lookups/table.ts';
import type { Deps } from '../import/lookups/edits.ts';

/** The calls about the user's own tables. */
export function lookupCalls(deps: Deps) {
  const edits = async () => (await import('../import/lookups/edits.ts')).lookupEdits(deps);
  return {
    listLookups: async (id: string) => [...deps.journal.collection(id).lookups.values()],
    readLookup: async (id: string, lookup: StoredLookup) => (await edits()).sqlValues(id, lookup),
    lookupRows: async (id: string, name: string, start: number, count: number) =>
      (await edits()).rows(id, name, start, count),
    lookupFile: async (id: string, name: string) => (await edits()).original(id, name),
    previewLookup: async (target: Target, name: string | undefined, file: File, options: LookupOptions) =>
      (await edits()).preview(target, name, file, options),
    forecastLookup: async (id: string, name: string, file: File, options: LookupOptions) =>
      (await edits()).forecast(id, name, file, options),
    setLookup: async (target: Target, name: string, file: File, options?: LookupOptions) =>
      (await edits()).set(target, name, file, options),
    renameLookup: async (id: string, name: string, to: string) => (await edits()).rename(id, name, to),
    deleteLookup: async (id: string, name: string) => (await edits()).remove(id, name),
  };
}
