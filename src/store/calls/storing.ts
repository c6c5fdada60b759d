import { explained } from '../faults.ts';
import type { Keeper } from '../keeper.ts';
import type { StorageCalls } from '../storages/calls.ts';

type AnyCalls = Record<keyof StorageCalls, (...args: unknown[]) => unknown>;

export function storingCalls(keeper: Keeper) {
  let calls: AnyCalls | undefined;
  return {
    /** One door for all of `StorageCalls`, so that none of their code is loaded until one is made. */
    async callStorages(name: keyof StorageCalls, args: unknown[]): Promise<unknown> {
      try {
        calls ??= (await import('../storages/calls.ts')).storageCalls(
          keeper,
          await keeper.storages.open(),
        ) as AnyCalls;
        return await calls[name](...args);
      } catch (error) {
        throw explained(error, 'Storing');
      }
    },
  };
}
