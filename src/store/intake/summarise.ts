import type { Delivery } from '../../core/intake.ts';
import { type ImportSummary, Summariser } from '../../core/judge/summary.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import { breather } from '../breather.ts';
import type { Keeper } from '../keeper.ts';
import { dropped } from './samples.ts';

const MOST_RECORDS = 500_000;

/** Reads the files through, until `signal` stops that, and only their samples then or with none. */
export async function summariseImport(
  keeper: Keeper,
  deliveries: readonly Pick<Delivery, 'recipe' | 'arrivals'>[],
  signal?: AbortSignal,
): Promise<ImportSummary> {
  const summariser = new Summariser();
  const breathe = breather();
  const mustStop = () => signal?.aborted !== false || summariser.records > MOST_RECORDS;
  for (const { recipe, arrivals } of deliveries) {
    const readerFor = recordReader(parseRecipe(recipe));
    for (const arrival of arrivals) {
      const { context, entries } = dropped(keeper, arrival);
      const [read, count] = [readerFor(context), summariser.counterFor(recipe, context.name)];
      if (mustStop()) {
        summariser.isWhole = false;
        for (const result of arrival.sample.flatMap((record) => read(record))) count(result);
        continue;
      }
      for await (const batch of entries()) {
        for (const entry of batch) {
          const results =
            'record' in entry ? read(entry.record) : [{ rejected: { field: null, ...entry }, place: {} }];
          for (const result of results) count(result, entry.line);
        }
        await breathe();
        if (!mustStop()) continue;
        summariser.isWhole = false;
        break;
      }
    }
  }
  return summariser.summary();
}
