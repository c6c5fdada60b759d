/** Tells a text's format from its first lines. */
import { LarderError } from '../errors.ts';
import type { RawRecord } from '../values.ts';
import { isRecord, parseJson } from './json/parse.ts';
import { recordsIn } from './json/tables.ts';
import { wrappedLists } from './json/wrappers.ts';
import type { Dialect } from './table/csv.ts';
import { dialectOf } from './table/dialect.ts';
import type { TextWindow } from './window.ts';

export type TextFormat =
  { kind: 'jsonl'; lineEnd: '\n' | '\r' } | { kind: 'json' } | { kind: 'csv'; dialect: Dialect };

const ENOUGH_LINES = 20;
const MAX_HEAD_LENGTH = 1 << 20;
const JSON_LINES_TO_TRY = 100;
const START_LENGTH = 4096;

const OPENS_JSON = /^(?:\{\s*(?:["'}]|\w+:|$)|\[\s*(?:[{["\]]|$|-?[\d.]+\s*,))/;
const HAS_JSON_KEY = /^[\s{[]*"[^"]+"\s*:/;
const PART_OF_DOCUMENT = /^(?:[\]}]|\[\s*\{)|[,[{]$/;
const LOG_LINE = /^(?:[^,;\t|"{]|,\d{3} ){0,60}\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|CRITICAL)[\]: ]/;
const COMMENT = /^(?:\/\/|#|```)/;
const CONTROL_CHARACTERS = /[^\P{Cc}\t\n\r]/gu;

export async function sniff(window: TextWindow): Promise<TextFormat> {
  const head = await headOf(window);
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  if (!window.ended && lines.length > 1) lines.pop();
  const filled = lines.filter((line) => line !== '');
  if (filled.length === 0)
    throw new LarderError(window.cutOff ? 'It is cut off at its start.' : 'It is empty.');
  refuseNonData(head.trimStart().slice(0, START_LENGTH));

  const content = filled.filter((line) => !LOG_LINE.test(line) && !COMMENT.test(line));
  if (isJson(content, head)) {
    if (!isLinePerRecord(content)) return { kind: 'json' };
    return { kind: 'jsonl', lineEnd: head.trimEnd().includes('\n') || filled.length === 1 ? '\n' : '\r' };
  }
  if (filled.filter((line) => LOG_LINE.test(line)).length > filled.length / 2) {
    throw new LarderError('It is a log with no records in it.');
  }
  const dialect = dialectOf(head, window.ended);
  if (!dialect) throw new LarderError('It is text, but neither JSON nor a table.');
  return { kind: 'csv', dialect };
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
  if (!/^<(?:[!?]|[a-z][\w:-]*(?:\s|>\s*<))/i.test(start)) return;
  if (/<svg\b/i.test(start) && !/<html\b/i.test(start)) throw new LarderError('It is an image, not data.');
  if (/<(?:!doctype html|html|head|body|div|table)\b/i.test(start)) {
    throw new LarderError('It is a web page (HTML), not data.');
  }
  throw new LarderError('It is XML. Save it as JSON or CSV.');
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
function isLinePerRecord(lines: readonly string[]): boolean {
  const jsonLines = lines.filter((line) => /^[{}[\]",]/.test(line)).slice(0, JSON_LINES_TO_TRY);
  const alone = jsonLines.length === 1;
  const holdsMany = (value: RawRecord) =>
    wrappedLists(value, alone).length > 0 || (alone && recordsIn(value));
  let lead = 0;
  for (const line of jsonLines) {
    const value = parseJson(line);
    if (PART_OF_DOCUMENT.test(line)) lead--;
    else if (isRecord(value)) lead += holdsMany(value) ? -1 : 1;
  }
  return lead > 0;
}
