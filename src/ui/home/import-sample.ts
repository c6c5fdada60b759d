import { store } from '../../client/store.ts';
import { SAMPLE_CHART, SAMPLE_RECIPE, SAMPLE_RULES, sampleFiles } from '../../core/sample-data.ts';

/** Resolves to the id of the new collection. */
export async function importSample(name: string): Promise<string> {
  const id = crypto.randomUUID();
  await store.createCollection(id, name);
  for (const rule of SAMPLE_RULES) await store.saveRule(id, rule);
  await store.saveQuery(id, SAMPLE_CHART);
  const files = sampleFiles(Date.now()).map((file) => new File([file.text], file.name));
  await store.importFiles(name, files, { recipe: SAMPLE_RECIPE });
  return id;
}
