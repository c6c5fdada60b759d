import { store } from '../../client/store.ts';
import { SAMPLE_CHART, SAMPLE_RECIPE, SAMPLE_RULES, sampleFiles } from '../../core/sample-data.ts';

const RECENT_DAYS = 7;

/** Resolves to the id of the new collection. */
export async function importSample(name: string): Promise<string> {
  const id = crypto.randomUUID();
  await store.createCollection(id, name);
  for (const rule of SAMPLE_RULES) await store.saveRule(id, rule);
  await store.saveQuery(id, SAMPLE_CHART);
  const logs = sampleFiles(Date.now());
  // A history that comes in at once raises no alerts, so each log then grows by its last days.
  for (const end of [-RECENT_DAYS, undefined]) {
    const files = logs.map((log) => new File(log.days.slice(0, end), log.name));
    await store.importFiles(name, files, { recipe: SAMPLE_RECIPE });
  }
  return id;
}
