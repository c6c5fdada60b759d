import { LarderError } from '../../core/errors.ts';
import { neededBy, rawFilesOf } from '../../core/journal/needed-files.ts';
import { stateOf } from '../../core/journal/state.ts';
import { counted } from '../../core/wording.ts';
import type { ReadableFolder } from '../platform/files.ts';
import { rawPathsIn, readJournals, readManifest } from './larder-folder.ts';

export const WAYS_TO_MEND =
  'If the folder is being synced, try again when that is done. Otherwise open the app, which puts back what it has, or remove the file there.';

/** Half a folder gives half an answer, and pages that seem never to have been paid for. */
export async function refuseIncomplete(folder: ReadableFolder): Promise<void> {
  await readManifest(folder);
  const state = stateOf((await readJournals(folder)).flatMap(({ entries }) => entries));
  const present = await rawPathsIn(folder);
  const missing = new Set([...neededBy(state)].filter((sha256) => !present.has(sha256)));
  if (missing.size === 0) return;
  const imports = [...state.collections.values()].flatMap((collection) => [...collection.imports.values()]);
  const example = imports.find((one) => rawFilesOf(one).some((sha256) => missing.has(sha256)))?.name;
  throw new LarderError(
    `The folder is incomplete: it lacks ${counted(missing.size, 'raw file')}${example ? `, such as that of ${example}` : ''}. ${WAYS_TO_MEND}`,
  );
}
