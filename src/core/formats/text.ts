import { CutOffError } from '../errors.ts';
import { type Bytes, joinBytes, startsWith } from './bytes.ts';
import { refuseForeign } from './signatures.ts';

const BLOCK_SIZE = 1 << 17;
// No encoding has a byte below "0" inside a character, except UTF-16.
const FIRST_TRAILING_BYTE = 0x30;
// Few words tell the Latin encodings apart, and a near tie must not turn "£4" into "Ł4".
const RARER_LATIN = /^(?:ISO-8859-[29]|windows-125[0478])$/;
const CLEAR_LEAD = 15;
const CONTEXT = 4;

/**
 * Decodes content in blocks whose bounds depend on the bytes alone. Each block is UTF-8 if it can be, so
 * neither a late accent nor a stray byte spoils the others.
 */
export async function* textOf(content: AsyncIterable<Bytes>): AsyncGenerator<string> {
  let unicode: TextDecoder | undefined;
  let legacy: TextDecoder | undefined;
  for await (const block of blocksOf(content)) {
    if (!unicode) refuseForeign(block);
    unicode ??= new TextDecoder(unicodeFormOf(block));
    // Without `stream`, Node 20 also decodes Windows-1252 as Latin-1 and loses "€".
    const text = unicode.decode(block, { stream: true });
    if (unicode.encoding !== 'utf-8' || isMostlyValid(text)) yield text;
    else {
      legacy ??= new TextDecoder(await legacyEncodingOf(block));
      yield legacy.decode(block, { stream: true });
    }
  }
}

function unicodeFormOf(head: Bytes): string {
  if (startsWith(head, [0xff, 0xfe]) || (head[1] === 0 && head[3] === 0)) return 'utf-16le';
  if (startsWith(head, [0xfe, 0xff]) || (head[0] === 0 && head[2] === 0)) return 'utf-16be';
  return 'utf-8';
}

function isMostlyValid(text: string): boolean {
  if (!text.includes('\ufffd')) return true;
  return text.split('\ufffd').length - 1 <= text.replace(/[^\x80-\ufffc]+/g, '').length;
}

async function legacyEncodingOf(block: Bytes): Promise<string> {
  const { analyse } = await import('chardet');
  // Links and English column names would outvote the words that matter.
  const isNearAccent = (_: number, at: number) =>
    block.subarray(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some((byte) => byte >= 0x80);
  const scores = analyse(block.filter(isNearAccent))
    .filter(({ name }) => !/^(?:UTF|ASCII|ISO-2022)/.test(name))
    .map(({ name, confidence }) => ({ name, score: confidence - (RARER_LATIN.test(name) ? CLEAR_LEAD : 0) }));
  const western = { name: 'windows-1252', score: CLEAR_LEAD };
  return scores.reduce((best, next) => (next.score > best.score ? next : best), western).name;
}

async function* blocksOf(content: AsyncIterable<Bytes>): AsyncGenerator<Bytes> {
  let rest = new Uint8Array(0);
  try {
    for await (const chunk of content) {
      rest = joinBytes([rest, chunk]);
      while (rest.length >= BLOCK_SIZE) {
        const last = rest.subarray(0, BLOCK_SIZE).findLastIndex((byte) => byte < FIRST_TRAILING_BYTE);
        const size = last < BLOCK_SIZE / 2 ? BLOCK_SIZE : last + 1;
        yield rest.subarray(0, size);
        rest = rest.subarray(size);
      }
    }
  } catch (error) {
    if (error instanceof CutOffError) yield rest;
    throw error;
  }
  yield rest;
}
