/** Half a folder gives half an answer, and pages that seem never to have been paid for. */
import { LarderError } from '../../core/errors.ts';
import { faultsOf, jsonIn } from '../../core/journal/format.ts';
import { neededBy, rawFilesOf } from '../../core/journal/needed-files.ts';
import { countLost, entriesBeyond, type LarderState, stateOf } from '../../core/journal/state.ts';
import { engineFaultsOf } from '../../core/recipe/parse.ts';
import { counted } from '../../core/wording.ts';
import { isReadFailure } from '../platform/errors.ts';
import type { Folder, ReadableFolder } from '../platform/files.ts';
import { rawPathsIn, readJournals, readManifest } from './larder-folder.ts';
import { isSound } from './raw-file.ts';

const WAIT = 'If the folder is being synced, try again when that is done.';
const WAYS_TO_MEND = `${WAIT} Otherwise import the original again, or open the app, which puts back what it has.`;

/** In the working state: the size of each raw file that is known to be whole, by its hash. */
const WHOLE = 'whole-files.json';

/** `supply` may put back a raw file that is missing or damaged. */
export async function refuseIncomplete(
  folder: Folder,
  supply: (sha256: string) => Promise<boolean>,
): Promise<void> {
  const state = await wholeJournalOf(folder);
  const needed = [...neededBy(state)];
  const before = await rawPathsIn(folder);
  const missing: string[] = [];
  for (const sha256 of needed) if (!before.has(sha256) && !(await supply(sha256))) missing.push(sha256);
  const present = await rawPathsIn(folder);
  if (missing.length > 0) {
    const example = nameOf(missing, state);
    throw new LarderError(
      `The folder is incomplete: it lacks ${counted(missing.length, 'raw file')}${example ? `, such as that of ${example}` : ''}. ${WAYS_TO_MEND}`,
    );
  }

  // A file that has half arrived would be read as a scrape that was cut off, and the tables would keep that half.
  const known = jsonIn((await (await folder.read(WHOLE))?.text()) ?? '');
  const sizes: Record<string, number> = {};
  for (const sha256 of needed) {
    const path = present.get(sha256) ?? '';
    const content = await folder.read(path);
    if (content && (known[sha256] === content.size || (await isSound({ path, content }).catch(ifChanging))))
      sizes[sha256] = content.size;
    else if (!(await supply(sha256))) throw damagedCopy(nameOf([sha256], state) ?? path);
  }
  if (needed.some((sha256) => known[sha256] !== sizes[sha256]))
    await folder.write(WHOLE, new Blob([JSON.stringify(sizes)]));
}

/** Spares the next command from verifying the raw files that this one has stored. */
export async function noteWhole(folder: Folder, paths: ReadonlySet<string>): Promise<void> {
  const known = jsonIn((await (await folder.read(WHOLE))?.text()) ?? '');
  const stored = [...(await rawPathsIn(folder))].filter(([, path]) => paths.has(path));
  for (const [sha256, path] of stored) known[sha256] = (await folder.read(path))?.size;
  if (stored.length > 0) await folder.write(WHOLE, new Blob([JSON.stringify(known)]));
}

export const damagedCopy = (name: string) =>
  new LarderError(`The folder's copy of ${name} is damaged or incomplete. ${WAYS_TO_MEND}`);

async function wholeJournalOf(folder: ReadableFolder): Promise<LarderState> {
  const manifest = await readManifest(folder);
  const journals = await readJournals(folder);
  const entries = entriesBeyond(
    [],
    journals.flatMap((journal) => journal.entries),
  );
  const [fault] = faultsOf(
    journals.flatMap(({ unreadable }) => unreadable),
    entries,
  );
  if (fault)
    throw new LarderError(
      `A part of the folder's journal cannot be read: ${fault}. Update Larder, or open the app, which puts back what it has.`,
    );
  // An unzipped backup says how many entries it had, so the loss of its last ones shows too.
  const lost = Math.max(countLost(entries), Number(manifest?.entries ?? 0) - entries.length);
  if (lost > 0)
    throw new LarderError(
      `The folder is incomplete: its journal lacks ${counted(lost, 'entry', 'entries')}, so a file in journal/ is missing or damaged. ${WAIT} Otherwise open the app, which puts back what it has.`,
    );
  const state = stateOf(entries);
  for (const { recipe } of [...state.collections.values()].flatMap(({ recipes }) => [...recipes.values()])) {
    const [unknown] = engineFaultsOf(recipe);
    if (unknown)
      throw new LarderError(
        `This Node cannot follow the recipe ${recipe.name} (${unknown}). Update Node, or change the recipe.`,
      );
  }
  return state;
}

function ifChanging(error: unknown): false {
  if (!isReadFailure(error)) throw error;
  return false;
}

function nameOf(hashes: string[], { collections, rateFiles }: LarderState): string | undefined {
  const wanted = new Set(hashes);
  const imports = [...collections.values()].flatMap((collection) => [...collection.imports.values()]);
  const imported = imports.find((one) => rawFilesOf(one).some((sha256) => wanted.has(sha256)));
  const isWanted = ({ sha256 }: { sha256: string }) => wanted.has(sha256);
  const lookup = [...collections.values()].flatMap(({ lookups }) => [...lookups.values()]).find(isWanted);
  return imported?.name ?? lookup?.fileName ?? [...rateFiles.values()].find(isWanted)?.name;
}
