/** Compares a file's name with those of its source's earlier files, and proposes names for new sources. */
import { unusedName } from '../file-names.ts';
import { labelOfPath, pathOf, wordsOnlyIn } from '../name-words.ts';
import { siteOf } from '../recipe/file-place.ts';
import { DEFAULT_SOURCE } from '../recipe/reading.ts';
import { isDatedByName } from './dates.ts';
import type { KnownFile } from './known-files.ts';
import type { Answer, Settled } from './question.ts';
import type { CheckState, Trial } from './trial.ts';

export const OTHER_SHOP = 'other shop';
/** A scraper whose files have had this many names for one shop names them by something else. */
const MEANINGLESS_NAMES = 3;
const MEANINGLESS_FOLDERS = 2;

export interface Naming {
  /** The source's latest file. */
  earlier?: KnownFile;
  /**
   * `added`: the name keeps the shop's words and adds some, is another scraper's, or is a script's undated file.
   * `replaced`: it lacks a word of the earlier name, or has words where that named no shop.
   * `another`: each has words of its own and a date, as the files of two shops in one series do.
   */
  difference: 'none' | 'added' | 'replaced' | 'another';
}

export function namingOf({ file, group, path, source }: Trial, { files, now }: CheckState): Naming {
  const ofSource = (some: Iterable<KnownFile>) => [...some].filter((one) => one.source === source);
  const siblings = ofSource(files.latestOf(file.recipeId));
  const earlier = siblings.at(-1) ?? ofSource(files.all.values()).at(-1);
  if (!earlier || siblings.length >= MEANINGLESS_NAMES || files.sourceByName(file) === source)
    return { earlier, difference: 'none' };

  const folders = new Set(siblings.flatMap(({ folder }) => folder ?? []));
  const pathIn = (one: Pick<KnownFile, 'name' | 'folder'>) =>
    folders.size === 0 || folders.size >= MEANINGLESS_FOLDERS ? one.name : pathOf(one);
  const known = (siblings.length > 0 ? siblings : [earlier]).map(pathOf).join('/');
  if (wordsOnlyIn(pathIn(file), known).length === 0) return { earlier, difference: 'none' };
  const dropsWords = wordsOnlyIn(pathIn(earlier), path).length > 0;
  // A script that names its recipe may call an undated file anything.
  const isSameShopLikely =
    labelOfPath(earlier.name) !== '' || (group.isGiven && !isDatedByName(file.name, now));
  if (siblings.length === 0 || (!dropsWords && isSameShopLikely)) return { earlier, difference: 'added' };
  const isAnother = dropsWords && isDatedByName(file.name, now) && isDatedByName(earlier.name, now);
  return { earlier, difference: isAnother ? 'another' : 'replaced' };
}

export function otherShopAnswer(trial: Trial, state: CheckState): Answer {
  const sourceName = newSourceName(trial, state);
  // An answer given as an option never renames a stored source.
  const earlierName = state.asker.answering.options ? undefined : nameForEarlier(trial, state);
  return {
    id: OTHER_SHOP,
    label: 'Another shop, with a source of its own',
    effect: `Its items get a history of their own${earlierName ? `, and the earlier files' source is named ${earlierName}` : ''}`,
    option: { source: sourceName },
    sourceName,
  };
}

export function makeOtherShop(trial: Trial, state: CheckState, { sourceName = '', by }: Settled): void {
  const earlierName = nameForEarlier(trial, state);
  const name = unusedName(siteOf(sourceName) ?? newSourceName(trial, state), [earlierName ?? trial.source]);
  // Renaming a source changes the ids of its stored items, which only the user may decide.
  const mayRename = by === 'user' || !filesOf(trial.source, state).some(({ isStored }) => isStored);
  if (earlierName && mayRename) state.renames.set(trial.source, earlierName);
  trial.change({ source: name });
}

const filesOf = (source: string, { files }: CheckState) =>
  [...files.all.values()].filter((one) => one.source === source);

function newSourceName(trial: Trial, state: CheckState): string {
  const taken = [...state.files.all.values()].map(({ source }) => source);
  const words = wordsOnlyIn(trial.path, pathOf(namingOf(trial, state).earlier ?? { name: '' }));
  return unusedName(words.join(' ') || 'other shop', [...taken, ...state.renames.values()]);
}

/** Once a second shop is named by its files, so is the first, if it has no name yet. */
function nameForEarlier({ source, path }: Trial, state: CheckState): string | undefined {
  if (source !== DEFAULT_SOURCE || state.renames.has(source) || !state.canRename(source)) return undefined;
  const paths = filesOf(source, state).map(pathOf);
  const [only = '', other] = new Map(paths.map((one) => [labelOfPath(one), one])).values();
  return (other === undefined && wordsOnlyIn(only, path).join(' ')) || undefined;
}
