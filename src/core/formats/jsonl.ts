import type { RawRecord } from '../values.ts';
import type { Entry } from './entry.ts';
import { CutOffError } from './gzip.ts';

export async function* readJsonLines(batches: AsyncIterable<string[]>): AsyncGenerator<Entry[]> {
  let line = 0;
  try {
    for await (const texts of batches) {
      const entries: Entry[] = [];
      for (const text of texts) {
        line++;
        if (text.trim() !== '') entries.push(entryOf(text, line));
      }
      yield entries;
    }
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
    yield [{ line: line + 1, reason: 'The file is cut off', text: '' }];
  }
}

function entryOf(text: string, line: number): Entry {
  try {
    const record = parseJson(text);
    if (isRecord(record)) return { line, record };
    return { line, reason: 'Not a JSON object', text: text.slice(0, 200) };
  } catch {
    return { line, reason: 'Not valid JSON', text: text.slice(0, 200) };
  }
}

const isRecord = (value: unknown): value is RawRecord =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const NEEDS_CARE = /[:,[]\s*-?(?:\d{16}|NaN|Infinity)/;
const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:\d[\d.eE+-]*|NaN|Infinity)/g;

/** Keeps every digit of a long integer, and accepts the NaN and Infinity that Python writes. */
function parseJson(text: string): unknown {
  if (!NEEDS_CARE.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(TOKENS, (token) => {
      if (/^-?[NI]/.test(token)) return 'null';
      return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
    }),
  );
}
