/** The source and the time that a file gives to its records. */

import { format1DateIn } from '../clean/date-in-name.ts';
import { cleanText } from '../clean/text.ts';
import { readTime } from '../clean/time.ts';
import { hostOf } from '../clean/url.ts';
import type { FileContext, Place } from './reading.ts';
import type { Recipe } from './schema.ts';

type Spelling = Pick<Recipe, 'zone' | 'dateOrder'>;

/** Where a record belongs that names neither its source nor its time. */
export function placeOf(file: FileContext, recipe: Spelling & Pick<Recipe, 'source'>): Place {
  return {
    source: sourceSetFor(file, recipe) ?? file.fallbackSource,
    time: timeOfFile(file, recipe) ?? file.modified,
  };
}

/** Undefined where the recipe does not say how the file's date is to be read. */
export function timeOfFile(file: FileContext, { zone, dateOrder: order }: Spelling): number | undefined {
  const text = file.time ?? (file.date === undefined ? format1DateIn(file.name) : file.date?.text);
  const time = readTime(text, { zone, order });
  return time === null ? file.modified : time;
}

/** The source of all of a file's records, whatever they say. A pattern names it by its first group, or by its whole match. */
export function sourceSetFor(
  file: Pick<FileContext, 'name' | 'source'>,
  { source }: Pick<Recipe, 'source'>,
): string | null {
  if (file.source !== undefined) return file.source;
  if (!source || 'from' in source) return null;
  if ('constant' in source) return source.constant;
  const match = new RegExp(source.fileName).exec(file.name);
  return match && siteOf(match[1] ?? match[0]);
}

/** A site given as an address is its host, so that it matches the source of records that only have a URL. */
export function siteOf(text: string): string | null {
  const name = cleanText(text);
  return hostOf(/^www\.\S+$/i.test(name) ? `//${name}` : name) ?? (name || null);
}
