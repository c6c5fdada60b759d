import type { LarderChange, RateFile, TypedRate } from './entries.ts';

/** What belongs to the whole larder, and so outlives any collection. */
export interface LarderWide {
  /** By SHA-256, in order of import. */
  rateFiles: Map<string, RateFile>;
  /** By `typedRateId`. */
  typedRates: Map<string, TypedRate>;
  settledConflicts: Set<string>;
}

export const emptyLarder = (): LarderWide => ({
  rateFiles: new Map(),
  typedRates: new Map(),
  settledConflicts: new Set(),
});

export const typedRateId = ({ currency, day }: Omit<TypedRate, 'perEuro'>) => `${currency} ${day}`;

export const hasRates = ({ rateFiles, typedRates }: LarderWide) => rateFiles.size + typedRates.size > 0;

export function applyToLarder(
  { rateFiles, typedRates, settledConflicts }: LarderWide,
  change: LarderChange,
): void {
  switch (change.type) {
    case 'settle-conflict':
      settledConflicts.add(change.conflictId);
      break;
    case 'add-rates':
      if (!rateFiles.has(change.file.sha256)) rateFiles.set(change.file.sha256, change.file);
      break;
    case 'remove-rates':
      rateFiles.delete(change.sha256);
      break;
    case 'set-rate':
      typedRates.set(typedRateId(change.rate), change.rate);
      break;
    case 'unset-rate':
      typedRates.delete(typedRateId(change));
      break;
  }
}
