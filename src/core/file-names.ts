const EXTENSION = /\.[a-z][a-z0-9]*(\.gz)?$/i;
const DATES_AND_COUNTERS = /\d[\d:._T-]{3,}Z?|\(\d+\)|(?<=^|[\s._-])\d+(?=[\s._-])|\d+$/g;

export const withoutExtension = (name: string) => name.replace(EXTENSION, '');

/** What a scraper's files have in common: the name without folders, extensions, dates and counters. */
export function stemOf(fileName: string): string {
  return withoutExtension(fileName.split('/').at(-1) ?? '')
    .replace(DATES_AND_COUNTERS, '')
    .replace(/^[\s._-]+|[\s._-]+$/g, '');
}

/** `wanted`, or `wanted 2` and so on if that is taken. */
export function unusedName(wanted: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  let name = wanted;
  for (let number = 2; names.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

const COPY_MARKS =
  /(?: ?\(\d{1,3}\)| - (?:copy|kopie|copie|copia)| copy(?: \d+)?)+(?=(?:\.\w+)*$)|(?<=^|\/)copy of /gi;

/** A name without what a browser or a file manager adds to a copy, such as " (3)". */
export const withoutCopyMarks = (name: string) => name.replace(COPY_MARKS, '');

/** In UTC, and with no colon, which Windows forbids in a name. */
export const timeInName = (time: number) =>
  new Date(time).toISOString().slice(0, 19).replace('T', ' ').replaceAll(':', '.');
