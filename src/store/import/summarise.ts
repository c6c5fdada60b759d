import type { FileSet } from '../../core/intake.ts';
import { type ImportSummary, Summariser } from '../../core/judge/summary.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { Databases } from '../platform/databases.ts';
import { eventLoopYielder } from '../platform/yield-to-event-loop.ts';
import { dropped } from './samples.ts';

interface Deps {
  databases: Databases;
}

const MOST_RECORDS = 500_000;

/** Reads the files in full until `signal` aborts. After that, or with no signal, only their samples are used. */
export async function summariseImport(
  deps: Deps,
  fileSets: readonly Pick<FileSet, 'recipe' | 'incomingFiles'>[],
  signal?: AbortSignal,
): Promise<ImportSummary> {
  const summariser = new Summariser();
  const yieldToEventLoop = eventLoopYielder();
  const mustStop = () => signal?.aborted !== false || summariser.records > MOST_RECORDS;
  for (const { recipe, incomingFiles } of fileSets) {
    const readerFor = recordReader(parseRecipe(recipe));
    for (const incoming of incomingFiles) {
      const { context, entries } = dropped(deps, incoming);
      const isPage = incoming.page !== undefined;
      const [read, count] = [readerFor(context), summariser.counterFor(recipe, context.name, isPage)];
      // A saved page's sample has all its records, and parsing it again is slow.
      const isWhole = isPage && incoming.sample.length > 0;
      if (isWhole || mustStop()) {
        summariser.isWhole &&= isWhole;
        for (const result of incoming.sample.flatMap((record) => read(record))) count(result);
        continue;
      }
      for await (const chunk of entries()) {
        for (const entry of chunk) {
          const results =
            'record' in entry ? read(entry.record) : [{ rejected: { field: null, ...entry }, place: {} }];
          for (const result of results) count(result, entry.line);
        }
        await yieldToEventLoop();
        if (!mustStop()) continue;
        summariser.isWhole = false;
        break;
      }
    }
  }
  return summariser.summary();
}
