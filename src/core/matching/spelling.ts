import type { Term } from './terms.ts';

/** Terms, arranged so that another item's term is found however it is spaced or shortened. */
export interface Wording {
  terms: readonly Term[];
  /** All the terms' texts with nothing between them. */
  joined: string;
  /** Where in `joined` a term starts or ends. */
  breaks: number[];
}

/** How surely a term is found: spelt alike, or as a part or a short form of another. */
export const [EXACT, PARTLY] = [1, 0.8];

export function wordingOf(terms: readonly Term[]): Wording {
  const breaks = [0];
  let end = 0;
  for (const { text } of terms) {
    end += text.length;
    breaks.push(end);
  }
  return { terms, joined: terms.map(({ text }) => text).join(''), breaks };
}

const isDigit = (text: string, at: number) => text.charCodeAt(at) >= 46 && text.charCodeAt(at) <= 57;

export function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

function commonEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(a.length - 1 - length) === b.charCodeAt(b.length - 1 - length))
    length++;
  return length;
}

/** From 0, where `wording` lacks the term, to {@link EXACT}. */
export function presenceOf(term: Term, wording: Wording): number {
  let best = 0;
  for (const other of wording.terms) {
    if (other.key === term.key) return EXACT;
    if (best === 0 && other.kind === term.kind && isRespelling(term, other)) best = PARTLY;
  }
  return Math.max(best, presenceInJoined(term, wording));
}

function presenceInJoined({ text, kind, unit }: Term, { joined, breaks }: Wording): number {
  if (text.length < 2 || (kind === 'number' && text.length < 3 && unit)) return 0;
  let best = 0;
  for (let start = joined.indexOf(text); start >= 0; start = joined.indexOf(text, start + 1)) {
    const end = start + text.length;
    const [startsTerm, endsTerm] = [breaks.includes(start), breaks.includes(end)];
    if (startsTerm && endsTerm) return EXACT;
    const cutsNumber =
      (!startsTerm && isDigit(joined, start - 1) && isDigit(joined, start)) ||
      (!endsTerm && isDigit(joined, end - 1) && isDigit(joined, end));
    if (cutsNumber) continue;
    const isLong = text.length > 3 || text.charCodeAt(0) >= 0xe00;
    if (isLong || kind === 'number' || (startsTerm && (text.length > 2 || isDigit(joined, end))))
      best = PARTLY;
  }
  return best;
}

function isRespelling(a: Term, b: Term): boolean {
  if (a.kind === 'number')
    return a.unit && b.unit ? a.unit === b.unit && isRounded(a.text, b.text) : a.text === b.text;
  const short = a.text.length < b.text.length ? a.text : b.text;
  const long = short === a.text ? b.text : a.text;
  if (a.kind === 'code') return short.length > 3 && isPartOfCode(short, long);
  if (short.length < 3 || short.charCodeAt(0) !== long.charCodeAt(0)) return false;
  const start = commonStart(short, long);
  if (start === short.length) return true;
  // An ending, or one slip of the pen.
  if (start > 3 && start === short.length - 1 && long.length <= short.length + 2) return true;
  if (long.length > 5 && start + commonEnd(short, long) >= long.length - 1) return true;
  return !/[aeiou]|[^a-z]/.test(short.slice(1)) && isSubsequence(short, long);
}

/** "14 MP" for "14.7 MP". */
const isRounded = (a: string, b: string) =>
  a.includes('.') !== b.includes('.') && +a > 10 && Math.abs(+a - +b) < 1;

/** "WG102" of "WG102NA", but not of "WG1020". */
export function isPartOfCode(short: string, long: string): boolean {
  const start = long.indexOf(short);
  if (start < 0) return false;
  // A longer number may hold a shorter one, as a barcode holds a part number.
  if (short.length > 4 && long.length > short.length + 2) return true;
  const end = start + short.length;
  return (
    !(isDigit(long, start - 1) && isDigit(long, start)) && !(isDigit(long, end - 1) && isDigit(long, end))
  );
}

function isSubsequence(short: string, long: string): boolean {
  let found = 0;
  for (const letter of long) if (letter === short[found]) found++;
  return found === short.length;
}

/** How two codes that are not the same are related: by all but their last letters, or as numbers of one series. */
export function kinshipOf(a: string, b: string): 'suffix' | 'series' | undefined {
  const start = commonStart(a, b);
  if (start > 3 && !/\d/.test(a.slice(start) + b.slice(start))) return 'suffix';
  const isShapedAlike = a.length === b.length && start > 0 && !isDigit(a, 0);
  return isShapedAlike || (start + commonEnd(a, b)) * 2 >= Math.max(a.length, b.length)
    ? 'series'
    : undefined;
}
