import { memoized } from '../clean/memo.ts';
import { hostOf } from '../clean/url.ts';
import { MINUTE } from '../days.ts';
import { labelOfPath } from '../name-words.ts';
import { withComputedIdentity } from '../recipe/computed-identity.ts';
import { readText, timeReader } from '../recipe/field-reader.ts';
import { placeOf } from '../recipe/file-place.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { recordsOf } from './profile.ts';
import { medianOf } from './stats.ts';

/** The samples' records in order of source and time, divided into snapshots. */
export interface Timeline {
  records: RawRecord[];
  /** For each row, the first row of its snapshot. */
  snapshotStart: number[];
  /** For each row, the first row of its source. */
  sourceStart: number[];
}

interface Moment {
  time: number;
  /** Files of one time are no single scrape if their names differ, or one was set apart or corrects the other. */
  label: string;
  record: RawRecord;
}

export function timelineOf(recipe: Recipe, samples: readonly Sample[]): Timeline {
  const timeline: Timeline = { records: [], snapshotStart: [], sourceStart: [] };
  // While the order of day and month is still an open question, either one tells the snapshots apart.
  for (const moments of momentsBySource({ ...recipe, dateOrder: recipe.dateOrder ?? 'dmy' }, samples)) {
    moments.sort((a, b) => a.time - b.time);
    const pause = longestPauseOf(moments);
    const first = timeline.records.length;
    let start = first;
    moments.forEach(({ time, label, record }, index) => {
      const before = moments[index - 1] ?? { time, label };
      if (time - before.time > pause || (label !== before.label && time - before.time <= MINUTE))
        start = first + index;
      timeline.records.push(record);
      timeline.snapshotStart.push(start);
      timeline.sourceStart.push(first);
    });
  }
  return timeline;
}

function momentsBySource(recipe: Recipe, samples: readonly Sample[]): Iterable<Moment[]> {
  const [sourceOf, timeOf] = [sourceReader(recipe), timeReader(recipe)];
  const withComputed = withComputedIdentity(recipe);
  const sources = new Map<string, Moment[]>();
  for (const sample of samples) {
    const file = placeOf(sample.file, recipe);
    const { name, time: setTime, correction } = sample.file;
    const label = [labelOfPath(name), setTime, correction].join();
    for (const record of recordsOf([sample], recipe.variants).map(withComputed)) {
      const source = sample.file.source ?? sourceOf(record) ?? file.source;
      const time = sample.file.time === undefined ? timeOf(record) : null;
      const moment = { time: typeof time === 'number' ? time : file.time, label, record };
      if (!sources.get(source)?.push(moment)) sources.set(source, [moment]);
    }
  }
  return sources.values();
}

function sourceReader({ source, fields }: Recipe): (record: RawRecord) => string | null {
  if (source && !('from' in source)) return () => null;
  const [nameOf, linkOf] = [source?.from, fields.url && (fields.url.from ?? 'url')].map(
    (from) => from && getterFor(from),
  );
  const hostIn = memoized(hostOf);
  return (record) => {
    const link = linkOf ? String(linkOf(record)) : '';
    return (nameOf && readText(nameOf(record))) || hostIn(link.slice(0, link.indexOf('/', 8) + 1));
  };
}

/** The longest gap between two records of one snapshot, which is none where all of them share its time. */
function longestPauseOf(moments: readonly Moment[]): number {
  const gaps = moments.map(({ time }, row) => time - (moments[row - 1]?.time ?? time)).filter(Boolean);
  const usual = medianOf(gaps) ?? 0;
  const timesAreShared = moments.length >= 2 * (gaps.length + 1);
  if (usual >= (timesAreShared ? 1 : 5) * MINUTE) return 0;
  return Math.max(10 * usual, MINUTE / 2);
}
