import { CutOffError } from '../errors.ts';
import { type Bytes, joinBytes } from './bytes.ts';

const SAMPLE_SIZE = 1024;
const BLOCK_SIZE = 128;

export const WESTERN = 'windows-1252';

/** jschardet's names, with TextDecoder's. With more candidates, a short Western file is often taken for another. */
const CANDIDATES: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: WESTERN,
};

/** One of the candidates, by TextDecoder's name for it. Binary data has none, and is refused later. */
export async function detectEncoding(sample: Bytes, candidates = CANDIDATES): Promise<string> {
  // Plain ASCII leaves nothing to detect, and so need not load a megabyte of models.
  if (isPlainAscii(sample)) return 'utf-8';
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(sample, {
    includeEncodings: Object.keys(candidates),
    compatNames: false,
  });
  // The detector has one name for both byte-order marks.
  return encoding === 'utf-16' && sample[0] === 0xfe ? 'utf-16be' : (candidates[encoding ?? ''] ?? 'utf-8');
}

/**
 * The first block, and the first blocks that are not plain ASCII, each with the next in case a character spans both.
 */
export async function encodingSampleOf(content: AsyncIterable<Bytes>): Promise<Bytes> {
  const blocks: Bytes[] = [];
  let size = 0;
  let wasPlain = false;
  try {
    for await (const chunk of content) {
      if (wasPlain && isPlainAscii(chunk)) continue;
      for (let at = 0; at < chunk.length && size < SAMPLE_SIZE; at += BLOCK_SIZE) {
        const block = chunk.subarray(at, at + BLOCK_SIZE);
        const isPlain = isPlainAscii(block);
        if (!isPlain || !wasPlain) {
          blocks.push(block.slice());
          size += block.length;
        }
        wasPlain = isPlain;
      }
      if (size >= SAMPLE_SIZE) break;
    }
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
  return joinBytes(blocks);
}

/** A zero is not plain, because it is a sign of UTF-16. Whole files pass through here, so it takes four bytes at a time. */
export function isPlainAscii(bytes: Bytes): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordsEnd = bytes.length - (bytes.length % 4);
  for (let at = 0; at < wordsEnd; at += 4) {
    const word = view.getInt32(at, true);
    // Subtracting one from a zero byte sets its high bit.
    if ((word | (word - 0x01010101)) & 0x80808080) return false;
  }
  return bytes.subarray(wordsEnd).every((byte) => byte > 0 && byte < 0x80);
}
