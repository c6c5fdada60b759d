import { RATES_SERVICE } from '../../core/content-security-policy.ts';
import { nothingImported } from '../../core/intake.ts';
import type { TypedRate } from '../../core/journal/entries.ts';
import { typedRateId } from '../../core/journal/larder-wide.ts';
import { spanOf } from '../../core/rates/quotes.ts';
import type { RatesView } from '../../core/rates/views.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<
  StoreParts,
  'jobs' | 'journal' | 'rawLog' | 'rates' | 'collectionDatabases' | 'announceChange'
>;

const typedCode = () => import('../../core/rates/typed.ts');

export function rateCalls(deps: Deps) {
  const { journal, jobs } = deps;
  return {
    async viewRates(): Promise<RatesView> {
      const { rateFiles, typedRates } = journal.state;
      const { rates, files } = await deps.rates.load();
      return {
        coverage: [...rates.series].map(([currency, { days, perEuro }]) => ({
          currency,
          firstDay: days[0] ?? 0,
          lastDay: days.at(-1) ?? 0,
          latest: perEuro.at(-1) ?? 0,
        })),
        files: [...rateFiles.values()].reverse().map(({ name, sha256 }) => {
          const quotes = files.get(sha256);
          return { name, sha256, span: quotes ? spanOf(quotes) : null };
        }),
        typed: [...typedRates.values()].sort((a, b) => b.day - a.day),
      };
    },

    importRates: (files: File[]) =>
      jobs.run({ title: 'Importing rates', cancellable: false }, async (job) => {
        const report = await (await import('../import/rates/add-rates.ts')).addRates(deps, files, job);
        if (report.rates.length === 0) throw nothingImported(report.refused);
        return report;
      }),

    updateRates: async (service = RATES_SERVICE, now = Date.now()) =>
      (await import('../import/rates/update-rates.ts')).updateRates(deps, service, now),

    removeRates: (sha256: string): Promise<void> =>
      jobs.between(async () => {
        if (!journal.state.rateFiles.has(sha256)) return;
        await deps.journal.note({ type: 'remove-rates', sha256 });
        await deps.rawLog.release([sha256]);
      }),

    setRate: async (rate: TypedRate): Promise<void> =>
      deps.journal.note({ type: 'set-rate', rate: (await typedCode()).checkedRate(rate) }),

    async unsetRate(currency: string, day: number): Promise<void> {
      if (journal.state.typedRates.has(typedRateId({ currency, day })))
        await deps.journal.note({ type: 'unset-rate', currency, day });
    },

    async setCurrency(collectionId: string, code: string): Promise<void> {
      const currency = (await typedCode()).currencyCodeOf(code);
      if (journal.collection(collectionId).currency !== currency)
        await deps.journal.note({ type: 'set-currency', collectionId, currency });
    },
  };
}
