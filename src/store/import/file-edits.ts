import { readTime } from '../../core/clean/time.ts';
import { DAY } from '../../core/days.ts';
import { LarderError } from '../../core/errors.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Change, Import, ImportEdit } from '../../core/journal/entries.ts';
import { shiftsOf } from '../../core/journal/parts.ts';
import { pairOf } from '../../core/matching/decisions.ts';
import { siteOf } from '../../core/recipe/file-place.ts';
import { MONEY_DECIMALS } from '../../core/values.ts';
import type { EditOptions, SourceReferences } from '../../core/views.ts';
import type { Deriver } from '../derive/deriver.ts';
import { changeKeepingMarks } from '../derive/marks.ts';
import type { Journal } from '../log/journal.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Job } from '../platform/jobs.ts';
import { type FileSpan, readSpans } from '../tables/census.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import type { Tables } from '../tables/tables.ts';

interface Deps {
  storedFiles: StoredFiles;
  journal: Journal;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
}

const SETTINGS = ['source', 'time', 'shifts', 'correction'] as const;

/** Changes what was decided about a file, and replays. */
export async function editImport(
  deps: Deps,
  collectionId: string,
  importId: string,
  given: ImportEdit,
  { merge = false, sameSourceFor = [] }: EditOptions,
  job: Job,
): Promise<void> {
  const collection = deps.journal.collection(collectionId);
  await deps.deriver.derive(collection, job);
  const spans = readSpans(deps.collectionDatabases.tablesOf(collectionId));
  const editOf = (id: string, wanted: ImportEdit): Change[] => {
    const file = editableIn(collection, id);
    const edit = cleaned(wanted, file, collection);
    if (edit.source) edit.renames = sourceLeftEmpty([importId, ...sameSourceFor], spans);
    if (!merge) refuseMerging(edit, file, spans.get(id) ?? []);
    const now = { ...file, shifts: shiftsOf(file) };
    const isNews = (name: (typeof SETTINGS)[number]) =>
      edit[name] !== undefined && JSON.stringify(edit[name]) !== JSON.stringify(now[name] ?? null);
    return SETTINGS.some(isNews) ? [{ type: 'edit-import', collectionId, importId: id, edit }] : [];
  };
  const changes = [
    ...editOf(importId, given),
    ...(given.time === undefined ? [] : versionsOf(importId, collection, spans)).flatMap((id) =>
      editOf(id, { time: given.time }),
    ),
    ...sameSourceFor.flatMap((id) => editOf(id, { source: given.source })),
  ];
  if (changes.length === 0) return;
  await changeKeepingMarks(deps, collectionId, job, () => deps.deriver.change(collectionId, changes, job));
  // Only the replay tells which source a file has once its own is put back.
  const { ownSource } = deps.journal.collection(collectionId);
  const source = newNameOf(ownSource, spans, readSpans(deps.collectionDatabases.tablesOf(collectionId)));
  if (source) await deps.journal.note({ type: 'set-own-source', collectionId, source });
}

/** The one source that now has all the records of another. */
function newNameOf(
  old: string | undefined,
  before: ReadonlyMap<string, FileSpan[]>,
  after: ReadonlyMap<string, FileSpan[]>,
): string | undefined {
  const files = [...before].filter(([, held]) => held.some(({ source }) => source === old));
  const [name, another] = new Set(files.flatMap(([id]) => after.get(id) ?? []).map(({ source }) => source));
  return another === undefined && name !== old ? name : undefined;
}

/** The source that would be left with no files, if these files all belong to one source. */
function sourceLeftEmpty(importIds: string[], spans: ReadonlyMap<string, FileSpan[]>): string | undefined {
  const edited = new Set(importIds);
  const [source, another] = new Set(
    importIds.flatMap((id) => spans.get(id) ?? []).map((span) => span.source),
  );
  const isKept = [...spans].some(
    ([id, held]) => !edited.has(id) && held.some((span) => span.source === source),
  );
  return another || isKept ? undefined : source;
}

/**
 * The files that correct this file or are corrected by it. Moving it to another time alone would undo the correction.
 */
function versionsOf(
  importId: string,
  { imports }: Collection,
  spans: ReadonlyMap<string, FileSpan[]>,
): string[] {
  const placeOf = (id: string) =>
    JSON.stringify([imports.get(id)?.recipeId, spans.get(id)?.map(({ source, first }) => [source, first])]);
  const together = [...imports.values()].filter(({ id }) => placeOf(id) === placeOf(importId));
  const hasCorrection = together.some(({ correction }) => correction !== undefined);
  return together.flatMap(({ id }) => (hasCorrection && id !== importId ? id : []));
}

/** The references to these sources or their items, which would not follow a file to another source. */
export function referencesTo(
  { links, verdicts, rules, levels, baskets, views }: Collection,
  tables: Tables,
  sources: readonly string[],
): SourceReferences {
  const isNamed = (source: string | undefined) => source !== undefined && sources.includes(source);
  const isTheirs = (itemId: string | undefined) => isNamed(tables.items.withId(itemId ?? '')?.source);
  return {
    links: [...links.map((link) => [...link]), ...[...verdicts.keys()].map(pairOf)].filter(
      (ids) => ids.length > 1 && ids.some(isTheirs),
    ).length,
    rules: [...rules.values()].filter(({ scope }) => isNamed(scope.source) || isTheirs(scope.itemId)).length,
    levels: sources.reduce((sum, source) => sum + (levels.get(source)?.size ?? 0), 0),
    baskets: [...baskets.values()].filter(({ lines }) => lines.some(({ itemId }) => isTheirs(itemId))).length,
    views: [...views.values()].filter(({ filter }) => isNamed(filter.source)).length,
  };
}

function editableIn({ imports }: Collection, importId: string): Import {
  const file = imports.get(importId);
  if (!file) throw new LarderError('This file is no longer in the collection.');
  if (file.fetcherId)
    throw new LarderError(`${file.name} is a fetcher's log. Its sources and times are those of its fetches.`);
  return file;
}

/** Validates an edit, which may come from a script: an invalid journal entry would be lost at the next start. */
function cleaned(given: ImportEdit, file: Import, { recipes }: Collection): ImportEdit {
  const { source, time, shifts, correction, ...others } = { ...given };
  const [unknown] = Object.keys(others);
  if (unknown) throw new LarderError(`A file has no setting "${unknown}". It has ${SETTINGS.join(', ')}.`);
  for (const [name, places] of Object.entries(shifts ?? {})) {
    if (recipes.get(file.recipeId)?.recipe.fields[name]?.type !== 'money')
      throw new LarderError(`"${name}" is not a money field of this file's recipe.`);
    if (!Number.isInteger(places) || places < 1 || places > MONEY_DECIMALS)
      throw new LarderError(`A decimal mark can be moved by 1 to ${MONEY_DECIMALS} places.`);
  }
  return {
    ...(source !== undefined && { source: source === null ? null : cleanSource(source) }),
    ...(time !== undefined && { time: time === null ? null : cleanTime(time, file) }),
    ...(correction === null && { correction }),
    ...(shifts !== undefined && { shifts: shifts && Object.keys(shifts).length > 0 ? shifts : null }),
  };
}

function cleanSource(text: string): string {
  const source = typeof text === 'string' && siteOf(text);
  if (!source) throw new LarderError('A source needs a name, such as that of the shop.');
  return source;
}

function cleanTime(text: string, { name, latest }: Import): string {
  const time = readTime(text);
  if (typeof time !== 'number')
    throw new LarderError(
      `"${text}" cannot be read as one time. Write it in UTC, like 2024-03-01 or 2024-03-01 14:30.`,
    );
  const iso = new Date(time).toISOString();
  if (time > Date.now() + DAY && time > (latest ?? 0))
    throw new LarderError(
      `${iso.slice(0, 10)} is in the future. Give the time at which ${name} was scraped.`,
    );
  if (latest !== undefined && time > latest)
    throw new LarderError(
      `${name} was imported before ${iso.slice(0, 10)}, so it cannot have been scraped then. Give an earlier time.`,
    );
  return iso;
}

function refuseMerging({ source, time }: ImportEdit, { name }: Import, spans: readonly FileSpan[]): void {
  const sources = new Set(spans.map((span) => span.source));
  if (source && sources.size > 1)
    throw new LarderError(
      `${name} holds ${sources.size} sources, and items with the same key would become one. Confirm that with the option merge.`,
    );
  const days = new Set(spans.flatMap(({ part, days }) => (part === 0 ? days : [])));
  if (time && days.size > 1)
    throw new LarderError(
      `${name} holds records of ${days.size} days, which would become one scrape. Confirm that with the option merge.`,
    );
}
