import { guessPage } from '../../core/formats/html/guess-page.ts';
import { recordsOf } from '../../core/formats/html/records.ts';
import { contextOf, type IncomingFile } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import { latestFor, provisionalDateOf } from '../../core/judge/dates.ts';
import { pathsOf } from '../../core/propose/shape.ts';
import { lackOf } from './page-notes.ts';

/** Undefined if the file is no HTML. */
export async function openPage(
  file: File,
  { siteRules }: Collection,
  known: { encoding?: string; folder?: string },
) {
  const now = Date.now();
  const guess = await guessPage(file, { ...known, siteRules, latest: latestFor(now) });
  if (!guess) return undefined;
  const { format, datedName, found } = guess;
  const records = recordsOf(found, format);
  const incoming: IncomingFile = {
    ...{ file, format, fallbackSource: format.shop, paths: pathsOf(records), sample: records },
    ...{ title: '', tables: [], recordsPaths: [], isRoutine: false },
    page: { datedName, siteRules },
    settings: { date: provisionalDateOf({ name: datedName, title: '' }, now) },
  };
  return {
    incoming,
    head: { file: contextOf(incoming), records },
    plainRecords: records,
    lack: lackOf(found),
  };
}
