import { Rates } from '../../core/rates/rates.ts';
import type { Keeper } from '../keeper.ts';

/** Changes whenever the rates do. */
export const ratesRevision = (_keeper: Keeper): string => '';

export async function currentRates(_keeper: Keeper): Promise<Rates> {
  return new Rates();
}
