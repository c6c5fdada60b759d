/** Follows a records path. Lists on the way are stepped through, and `*` stands for any key. */
import type { RawRecord } from '../../values.ts';
import type { JsonFormat } from '../format.ts';
import type { RecordFinder } from './documents.ts';
import { isRecord } from './parse.ts';
import { recordsIn } from './tables.ts';
import { type Candidate, sharedOn, type WrappedList, wrappedLists } from './wrappers.ts';

export const ANY_KEY = null;
export type Step = string | typeof ANY_KEY;

/** A backslash escapes a dot, a star or a backslash. `\0` is the empty key. */
export const pathOf = (steps: readonly Step[]) =>
  steps.map((step) => (step === ANY_KEY ? '*' : step.replace(/[.*\\]/g, '\\$&') || '\\0')).join('.');

export function stepsOf(path: string): Step[] {
  const parts = path.match(/(?:\\.|[^.\\])+/gs) ?? [];
  return parts.map((part) => (part === '*' ? ANY_KEY : part.replace(/^\\0$|\\(.)/gs, '$1')));
}

/** An object that the path does not lead through is a record itself, so that nothing is silently dropped. */
export function recordsAt({ recordsPath, skippedPaths, jsonTable }: JsonFormat): RecordFinder {
  const steps = stepsOf(recordsPath);
  if (jsonTable) {
    const table = { form: jsonTable, keys: steps.map((step) => step ?? '*') };
    return { recordDepth: 0, listsIn: () => [], tableIn: (value) => recordsIn(value, table) };
  }
  const skipped = new Set(skippedPaths);
  return {
    recordDepth: steps.length,
    listsIn: (value, depth) =>
      listsAt(value, steps.slice(depth)).filter(({ keys }) => depth > 0 || !skipped.has(pathOf(keys))),
    tableIn: () => undefined,
    isPage: (value) => wrappedLists(value, false).some(({ keys }) => pathOf(keys) === recordsPath),
  };
}

/** The first lists that `steps` come to. */
export function listsAt(
  holder: RawRecord,
  steps: readonly Step[],
  above: Candidate['path'] = [],
): WrappedList[] {
  const step = steps[above.length];
  if (step === undefined) return [];
  return (step === ANY_KEY ? Object.keys(holder) : [step]).flatMap((key) => {
    const value = holder[key];
    const path = [...above, { holder, key }];
    if (isRecord(value)) return listsAt(value, steps, path);
    if (!Array.isArray(value)) return [];
    const keys = path.map((part) => part.key);
    // What a star matched may be a date or a shop, and all that tells the lists' records apart.
    const name = keys[steps.indexOf(ANY_KEY)];
    return [{ list: value, keys, shared: { ...(name !== undefined && { list: name }), ...sharedOn(path) } }];
  });
}
