import type { Keeper } from '../keeper.ts';
import { lazyCalls } from '../lazy-calls.ts';

export const storingCalls = (keeper: Keeper) => ({
  callStorages: lazyCalls('Storing', async () =>
    (await import('../storages/calls.ts')).storageCalls(keeper, await keeper.storages.open()),
  ),
});
