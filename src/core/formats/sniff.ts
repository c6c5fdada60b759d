/** Tells a text's format from its first lines. */
import { LarderError } from '../errors.ts';
import type { RawRecord } from '../values.ts';
import { isRecord, parseJson } from './json/parse.ts';
import type { TextWindow } from './window.ts';

export type TextKind =
  /** `lines` are its first, without log lines and comments. */
  { kind: 'json'; lines: string[]; lineEnd: '\n' | '\r' } | { kind: 'xml' } | { kind: 'table' };

export class WebPageError extends LarderError {}

const ENOUGH_LINES = 20;
const MAX_HEAD_LENGTH = 1 << 20;
const JSON_LINES_TO_TRY = 100;
const START_LENGTH = 4096;

const OPENS_JSON = /^(?:\{\s*(?:["'}]|\w+:|$)|\[\s*(?:[{["\]]|$|-?[\d.]+\s*,))/;
const OPENS_MARKUP = /^<(?:[!?]|[a-z][\w:-]*(?:\s|>\s*<))/i;
const HAS_JSON_KEY = /^[\s{[]*"[^"]+"\s*:/;
const PART_OF_DOCUMENT = /^(?:[\]}]|\[\s*\{)|[,[{]$/;
const LOG_LINE = /^(?:[^,;\t|"{]|,\d{3} ){0,60}\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|CRITICAL)[\]: ]/;
const COMMENT = /^(?:\/\/|#|```)/;
const CONTROL_CHARACTERS = /[^\P{Cc}\t\n\r]/gu;

export async function sniff(window: TextWindow): Promise<TextKind> {
  const head = await headOf(window);
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  if (!window.ended && lines.length > 1) lines.pop();
  const filled = lines.filter((line) => line !== '');
  if (filled.length === 0)
    throw new LarderError(window.cutOff ? 'It is cut off at its start.' : 'It is empty.');
  const start = head.trimStart().slice(0, START_LENGTH);
  refuseNonData(start);
  if (OPENS_MARKUP.test(start)) return { kind: 'xml' };

  const content = filled.filter((line) => !LOG_LINE.test(line) && !COMMENT.test(line));
  if (isJson(content, head)) {
    const lineEnd = head.trimEnd().includes('\n') || filled.length === 1 ? '\n' : '\r';
    return { kind: 'json', lines: content, lineEnd };
  }
  if (filled.filter((line) => LOG_LINE.test(line)).length > filled.length / 2) {
    throw new LarderError('It is a log with no records in it.');
  }
  return { kind: 'table' };
}

async function headOf(window: TextWindow): Promise<string> {
  const hasEnoughLines = () => window.text.trim().split(/[\r\n]+/, ENOUGH_LINES).length === ENOUGH_LINES;
  // Extending twice finds the end of a short file.
  await window.extend();
  do await window.extend();
  while (!window.ended && window.unread < MAX_HEAD_LENGTH && !hasEnoughLines());
  return window.text;
}

function refuseNonData(start: string): void {
  const controls = start.match(CONTROL_CHARACTERS)?.length ?? 0;
  if (controls > 4 && controls > start.length / 16) {
    throw new LarderError('It is a binary file of an unknown kind.');
  }
  if (!OPENS_MARKUP.test(start)) return;
  if (/<svg\b/i.test(start) && !/<html\b/i.test(start)) throw new LarderError('It is an image, not data.');
  if (/<(?:!doctype html|html|head|body|div|table)\b/i.test(start)) {
    throw new WebPageError('It is a web page (HTML), not data.');
  }
}

function isJson(lines: readonly string[], head: string): boolean {
  const isMarkdown = head.includes('```') && /^```/m.test(head) && /^#+ /m.test(head);
  if (isMarkdown) return false;
  if (OPENS_JSON.test(lines[0] ?? '')) return true;
  // Whatever else the scraper printed may come first, but an example in a manual is not data.
  const keyed = lines.filter((line) => HAS_JSON_KEY.test(line)).length;
  return keyed > 0 && keyed >= Math.min(5, (lines.length - keyed) / 2);
}

/** Whether lines that are one whole record outnumber those that are part of one, or hold many. */
export function isLinePerRecord(
  lines: readonly string[],
  holdsMany: (value: RawRecord, alone: boolean) => boolean,
): boolean {
  const jsonLines = lines.filter((line) => /^[{}[\]",]/.test(line)).slice(0, JSON_LINES_TO_TRY);
  const alone = jsonLines.length === 1;
  let lead = 0;
  for (const [at, line] of jsonLines.entries()) {
    // The lines that are left could not change the answer.
    if (Math.abs(lead) > jsonLines.length - at) break;
    if (PART_OF_DOCUMENT.test(line)) lead--;
    else {
      const value = parseJson(line);
      if (isRecord(value)) lead += holdsMany(value, alone) ? -1 : 1;
    }
  }
  return lead > 0;
}
