import { CUT_OFF, type Found } from '../entry.ts';
import type { TextWindow } from '../window.ts';
import { jsonEntry, NOT_JSON } from './parse.ts';

export async function* readJsonLines(window: TextWindow, lineEnd: string): AsyncGenerator<Found[]> {
  let line = 0;
  for (;;) {
    const texts = window.take(window.text.lastIndexOf(lineEnd) + 1).split(lineEnd);
    texts.pop();
    const found: Found[] = [];
    for (const text of texts) {
      line++;
      if (text.trim() !== '') found.push(jsonEntry(text.endsWith('\r') ? text.slice(0, -1) : text, line));
    }
    yield found;
    if (window.ended) break;
    await window.extend();
  }
  yield endingOf(window.take(window.unread), line + 1, window.cutOff);
}

/** What to make of the text after the last line end. */
function endingOf(text: string, line: number, cutOff: boolean): Found[] {
  if (text.trim() === '') return cutOff ? [{ line, reason: CUT_OFF, text }] : [];
  const last = jsonEntry(text, line);
  if ('record' in last) return [last, ...endingOf('', line + 1, cutOff)];
  const isUnfinished = last.reason === NOT_JSON && /^\s*\{/.test(text) && !text.trimEnd().endsWith('}');
  return [cutOff || isUnfinished ? { line, reason: CUT_OFF, text } : last];
}
