import { store } from '../../client/store.ts';
import { LarderError } from '../../core/errors.ts';
import type { ReadingChoices } from '../../core/formats/format.ts';
import type { FileSet, ImportDraft, IncomingFile } from '../../core/intake.ts';

/** A file set with what the user has done to it in the preview. */
export interface EditedFileSet extends FileSet {
  choices?: ReadingChoices;
  isLeftOut?: boolean;
  /** The file set under earlier choices, such as another sheet, so that going back restores its edits. */
  earlier?: Record<string, EditedFileSet>;
}

export interface EditedDraft extends ImportDraft {
  fileSets: EditedFileSet[];
  /** The file set that the user has just chosen to keep as a table. */
  asLookup?: EditedFileSet;
}

export const draftOf = ({ target, replies, fileSets }: EditedDraft): ImportDraft => ({
  target,
  replies,
  fileSets: fileSets.flatMap(({ incomingFiles, recipe, recipeId, cautions, isLeftOut }) =>
    isLeftOut ? [] : { incomingFiles, recipe, recipeId, cautions },
  ),
});

export function withFileSettings(
  { fileSets }: EditedDraft,
  incoming: IncomingFile,
  settings: IncomingFile['settings'],
) {
  const changed = (one: IncomingFile) =>
    one === incoming ? { ...one, settings: { ...one.settings, ...settings } } : one;
  return {
    fileSets: fileSets.map((fileSet) => ({ ...fileSet, incomingFiles: fileSet.incomingFiles.map(changed) })),
  };
}

const readingOf = ({ incomingFiles: [first] }: FileSet) => JSON.stringify([first?.table, first?.paths]);

/** The set's files, planned again with other choices. A recipe for the same columns keeps its edits. */
export async function replanFileSet(
  { target }: ImportDraft,
  fileSet: EditedFileSet,
  choices: ReadingChoices,
): Promise<EditedFileSet[]> {
  const { fileSets, refused } = await store.planImport(
    target,
    fileSet.incomingFiles.map(({ file }) => file),
    choices,
    true,
  );
  const [fault] = refused;
  if (fault || fileSets.length === 0)
    throw new LarderError(
      `That setting does not suit ${fault?.name ?? 'these files'}. ${fault?.reason ?? ''}`,
    );
  const earlier = { ...fileSet.earlier, [readingOf(fileSet)]: { ...fileSet, earlier: undefined } };
  const settings = new Map(fileSet.incomingFiles.map(({ file, settings }) => [file.name, settings]));
  return fileSets.map((planned) => {
    const { recipe, recipeId } = (fileSets.length === 1 && earlier[readingOf(planned)]) || planned;
    const incomingFiles = planned.incomingFiles.map((incoming) => ({
      ...incoming,
      settings: { ...settings.get(incoming.file.name), date: incoming.settings.date },
    }));
    return { ...planned, incomingFiles, recipe, recipeId, choices, earlier };
  });
}
