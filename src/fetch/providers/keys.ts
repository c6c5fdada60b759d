import { LarderError } from '../../core/errors.ts';

/** Undefined where there is none. */
export function cleanKey(name: string, pasted: string | undefined): string | undefined {
  const key = pasted?.trim();
  if (key && /[^!-~]/.test(key))
    throw new LarderError(
      `The key for ${name} holds a space, a line break or a character that no key has. Copy it again.`,
    );
  return key || undefined;
}

/** A shorter key is a placeholder such as "test", and to hide that would damage names and prices. */
const SHORTEST_SECRET = 8;
const LONGEST_NOTE = 500;

export function hiddenInContent(key: string | undefined, text: string): string {
  return key && key.length >= SHORTEST_SECRET ? hidden(key, text) : text;
}

/** Shortens the note too, and only afterwards, so that no cut leaves half a key. */
export function hiddenInNote(key: string | undefined, note: string): string {
  const safe = key ? hidden(key, note) : note;
  return safe.length > LONGEST_NOTE ? `${safe.slice(0, LONGEST_NOTE)}…` : safe;
}

function hidden(key: string, text: string): string {
  const inQuery = String(new URLSearchParams({ '': key })).slice(1);
  const spellings = new Set([key, encodeURIComponent(key), inQuery]);
  return [...spellings].reduce((rest, spelling) => rest.replaceAll(spelling, '•••'), text);
}
