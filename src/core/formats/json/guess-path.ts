/** Guesses where JSON text keeps its records, from its first objects. */
import { LarderError } from '../../errors.ts';
import { labelOf, says } from '../../propose/labels.ts';
import type { RawRecord } from '../../values.ts';
import type { JsonFormat } from '../format.ts';
import { isRecord } from './parse.ts';
import { ANY_KEY, listsAt, pathOf, type Step, stepsOf } from './paths.ts';
import { type Sample, sampleOf } from './sample.ts';
import { formOf, tableIn } from './tables.ts';
import {
  candidatesIn,
  describesAPage,
  MAX_WRAPPER_DEPTH,
  namesACollection,
  namesARecord,
  type WrappedList,
  weightOf,
  wrappedLists,
} from './wrappers.ts';

const MAX_PATHS_OFFERED = 20;
/** One record seldom lists more of its usual details, or more than a few of anything else. */
const MAX_DETAILS = 20;
const MAX_OTHER_DETAILS = 4;
const DETAILS =
  /^(?:\w{0,20}locations|addresses|offices|places|contacts|authors|skills|benefits|languages|amenities|rooms)$/i;

type JsonLayout = Omit<JsonFormat, 'kind' | 'encoding'>;

export async function guessRecordsPath(
  text: () => AsyncIterator<string>,
  chosen: string | undefined,
): Promise<{ layout: JsonLayout; recordsPaths: string[] }> {
  const sample = await sampleOf(text);
  const guessed = await layoutOf(sample);
  const recordsPaths = pathsIn(sample.objects, guessed.recordsPath);
  const isGuessed = chosen === undefined || chosen === guessed.recordsPath;
  return { layout: isGuessed ? guessed : await layoutAt(chosen, sample), recordsPaths };
}

/** The paths to offer: the guessed one, then that of each list of objects, largest first. */
export function pathsIn(values: readonly unknown[], guessed: string): string[] {
  const paths = values
    .filter(isRecord)
    .flatMap((object) => candidatesIn(object))
    .sort((a, b) => weightOf(b) - weightOf(a))
    .map(({ path }) => pathOf(path.map(({ key }) => key)));
  const likeliest = [...new Set(paths)].slice(0, MAX_PATHS_OFFERED);
  return [...new Set([guessed, ...likeliest, ''])];
}

export const holdsManyRecords = (value: RawRecord, alone: boolean) =>
  listsOf(value, alone).length > 0 || (alone && tableIn(value) !== undefined);

async function layoutOf({ objects, alone, whole }: Sample): Promise<JsonLayout> {
  const layouts = objects.map((object, at) => wrapperLayoutOf(object, alone && at === 0));
  const wrappers = layouts.filter((layout) => layout !== undefined);
  if (wrappers.length > 0) {
    const layout = commonLayoutOf(wrappers);
    const steps = stepsOf(layout.recordsPath);
    // Use the path only if it opens more wrappers than it would split ordinary records.
    const hasList = (object: RawRecord) => listsAt(object, steps).some(({ list }) => isRecord(list[0]));
    const records = objects.filter((object, at) => !layouts[at] && hasList(object));
    if ((alone && layouts[0]) || records.length < wrappers.length) return layout;
  }
  const value = alone ? await whole() : undefined;
  const table = isRecord(value) ? tableIn(value) : undefined;
  return table ? { recordsPath: pathOf(table.keys), jsonTable: table.form } : { recordsPath: '' };
}

/** Pages may each name their list differently, as by its category. */
function commonLayoutOf(layouts: readonly JsonLayout[]): JsonLayout {
  const paths = layouts.map(({ recordsPath }) => stepsOf(recordsPath));
  const longest = paths.reduce((best, steps) => (steps.length > best.length ? steps : best));
  const recordsPath = pathOf(merged([longest, ...paths]));
  return layouts.find((layout) => layout.recordsPath === recordsPath) ?? { recordsPath };
}

/** The first path, with a star wherever another differs from it. */
function merged([first = [], ...others]: readonly (readonly Step[])[]): Step[] {
  return first.map((step, at) =>
    others.every((other) => at >= other.length || other[at] === step) ? step : ANY_KEY,
  );
}

function wrapperLayoutOf(object: RawRecord, alone: boolean): JsonLayout | undefined {
  const lists = listsOf(object, alone);
  if (lists.length === 0) return undefined;
  const paths = lists.map(({ keys }) => keys).sort((a, b) => b.length - a.length);
  const steps = merged(paths);
  const wanted = new Set(lists.map(({ list }) => list));
  const skipped = listsAt(object, steps).filter(({ list }) => !wanted.has(list));
  // The list's own elements may be pages.
  let inner = lists;
  for (let depth = 1; depth < MAX_WRAPPER_DEPTH && inner.length > 0; depth++) {
    const element = inner[0]?.list[0];
    inner = isRecord(element) ? wrappedLists(element, false) : [];
    steps.push(...(inner[0]?.keys ?? []));
  }
  const skippedPaths = skipped.map(({ keys }) => pathOf(keys));
  return { recordsPath: pathOf(steps), ...(skippedPaths.length > 0 && { skippedPaths }) };
}

function listsOf(object: RawRecord, alone: boolean): WrappedList[] {
  const lists = wrappedLists(object, alone);
  return alone && lists.length > 0 && lists.every((list) => isDetailOf(object, list)) ? [] : lists;
}

/** Whether the list belongs to one record, such as the first line of a log, with a job and its locations. */
function isDetailOf(object: RawRecord, { list, keys }: WrappedList): boolean {
  const name = keys.at(-1) ?? '';
  const own = Object.keys(object).filter((key) => key !== keys[0] && !describesAPage(key));
  const isNamed = own.some(namesARecord);
  if (namesACollection(name) || !(isNamed || own.length > 1)) return false;
  const fields = Object.keys(list[0] ?? {});
  const isUsual = DETAILS.test(name);
  const holdsItems = fields.some(namesARecord) && !isUsual;
  if (fields.some(namesAnAmount) && (holdsItems || !own.some(namesAnAmount))) return false;
  const most = isNamed && (isUsual || own.some(namesAnAmount)) ? MAX_DETAILS : MAX_OTHER_DETAILS;
  return list.length <= most && (isUsual || own.length >= fields.length);
}

const namesAnAmount = (key: string) => says(labelOf(key), 'price', 'money');

async function layoutAt(recordsPath: string, { objects, alone, whole }: Sample): Promise<JsonLayout> {
  const steps = stepsOf(recordsPath);
  if (steps.length === 0 || objects.some((object) => leadsToList(object, steps))) return { recordsPath };
  let value = alone ? await whole() : undefined;
  for (const step of steps) value = isRecord(value) ? value[step ?? '*'] : undefined;
  const jsonTable = isRecord(value) ? formOf(value) : undefined;
  if (!jsonTable) throw new LarderError(`It has no list of records at "${recordsPath}".`);
  return { recordsPath, jsonTable };
}

function leadsToList(object: RawRecord, steps: readonly Step[]): boolean {
  return listsAt(object, steps).some(
    ({ list, keys }) =>
      keys.length === steps.length ||
      list.some((element) => isRecord(element) && leadsToList(element, steps.slice(keys.length))),
  );
}
