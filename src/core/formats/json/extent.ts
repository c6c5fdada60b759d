import { MAX_NESTING } from '../limits.ts';

export interface Extent {
  /** `broken` text cannot be JSON, whatever follows. `open` text goes on past what there is. */
  state: 'closed' | 'broken' | 'open';
  length: number;
}

const [LINE_FEED, SPACE, QUOTE, COMMA, COLON, BACKSLASH] = [0x0a, 0x20, 0x22, 0x2c, 0x3a, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** How far the object, list or string at `start` reaches, by its brackets and quotes alone. */
export function extentAt(text: string, start: number): Extent {
  let depth = 0;
  let previous = COLON;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === LINE_FEED && depth > MAX_NESTING) return { state: 'broken', length: at - start };
    if (code <= SPACE) continue;
    if (code === QUOTE) {
      at = endOfString(text, at);
      if (at >= text.length) break;
      if (text.charCodeAt(at) === LINE_FEED) return { state: 'broken', length: at - start };
    } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      const isExpected = previous === COLON || previous === COMMA || previous === OPEN_LIST;
      if (!isExpected && text.charCodeAt(at - 1) <= SPACE) return { state: 'broken', length: at - start };
      depth++;
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) depth--;
    if (depth === 0) return { state: 'closed', length: at + 1 - start };
    previous = code;
  }
  return { state: 'open', length: text.length - start };
}

/** The closing quote, or the line feed that shows it to be missing. */
function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === BACKSLASH) at++;
    else if (code === LINE_FEED) return at;
    else if (code === QUOTE) {
      // An unescaped quote, as in `"55" TV"`, must spoil one record and not all that follow.
      let after = at + 1;
      while (text.charCodeAt(after) === SPACE) after++;
      if (after < text.length && mayFollowString(text.charCodeAt(after))) return at;
    }
  }
  return text.length;
}

const mayFollowString = (code: number) =>
  code === COLON || code === COMMA || code === CLOSE_OBJECT || code === CLOSE_LIST || code < SPACE;
