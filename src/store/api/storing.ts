import { lazyCalls } from './lazy-calls.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<StoreParts, 'jobs' | 'storages'>;

export const storingCalls = (deps: Deps) => ({
  callStorages: lazyCalls('Storing', async () =>
    (await import('./storage-calls.ts')).storageCalls(deps, await deps.storages.open()),
  ),
});
