/** Has jschardet name a text's encoding. */
import { CutOffError } from '../errors.ts';
import { type Bytes, joinBytes } from './bytes.ts';

const SAMPLE_SIZE = 1024;
const BLOCK_SIZE = 128;
const MAX_STRAY_BYTES = 3;

/** jschardet's names, with TextDecoder's. */
const USUAL = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: 'windows-1252',
};
/** Candidates only for text with whole words outside ASCII. Elsewhere they turn "Café" into "Cafй". */
const OTHER_SCRIPTS = { cp1251: 'windows-1251', cp932: 'shift_jis', cp949: 'euc-kr', gb18030: 'gb18030' };
/** Candidates only for XML that declares an encoding. Elsewhere they turn "£4" into "Ł4". */
const OTHER_LATIN = {
  cp1250: 'windows-1250',
  cp1254: 'windows-1254',
  cp1257: 'windows-1257',
  'iso8859-1': 'windows-1252',
  'iso8859-2': 'iso-8859-2',
  'iso8859-9': 'iso-8859-9',
  'iso8859-15': 'iso-8859-15',
};
const NON_ASCII_WORD = /[\x80-\xff]{3}/;
const DECLARATION = /^<\?xml[^>]+encoding=["'](?!utf)/i;

export async function detectEncoding(content: AsyncIterable<Bytes>): Promise<string> {
  const sample = await sampleOf(content);
  // Plain ASCII leaves nothing to detect, and so need not load a megabyte of models.
  if (isPlainAscii(sample, 0, sample.length)) return 'utf-8';
  const spelled = String.fromCharCode(...sample);
  const isDeclared = DECLARATION.test(spelled);
  const labels: Record<string, string> = {
    ...USUAL,
    ...((isDeclared || NON_ASCII_WORD.test(spelled)) && OTHER_SCRIPTS),
    ...(isDeclared && OTHER_LATIN),
  };
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(sample, { includeEncodings: Object.keys(labels), compatNames: false });
  // The detector has one name for both byte-order marks, and none for binary data, which is refused later.
  return encoding === 'utf-16' && sample[0] === 0xfe ? 'utf-16be' : (labels[encoding ?? ''] ?? 'utf-8');
}

/** The first block, and the first that are not plain ASCII. Each brings the next, which may end a character. */
async function sampleOf(content: AsyncIterable<Bytes>): Promise<Bytes> {
  const blocks: Bytes[] = [];
  let size = 0;
  let wasPlain = false;
  try {
    for await (const chunk of content) {
      for (let at = 0; at < chunk.length && size < SAMPLE_SIZE; at += BLOCK_SIZE) {
        const end = Math.min(at + BLOCK_SIZE, chunk.length);
        const isPlain = isPlainAscii(chunk, at, end);
        if (!isPlain || !wasPlain) {
          blocks.push(chunk.slice(at, end));
          size += end - at;
        }
        wasPlain = isPlain;
      }
      if (size >= SAMPLE_SIZE) break;
    }
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
  return withoutStrayBytes(joinBytes(blocks));
}

/** A zero is not plain, because it is a sign of UTF-16. */
function isPlainAscii(bytes: Bytes, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    const byte = bytes[at] ?? 0;
    if (byte === 0 || byte >= 0x80) return false;
  }
  return true;
}

/** One stray byte would make the detector rule UTF-8 out, so a few that stand alone are not shown to it. */
function withoutStrayBytes(sample: Bytes): Bytes {
  const isHigh = (at: number) => (sample[at] ?? 0) >= 0x80;
  const alone: number[] = [];
  let others = 0;
  for (let at = 0; at < sample.length; at++) {
    if (!isHigh(at)) continue;
    if (isHigh(at - 1) || isHigh(at + 1)) others++;
    else alone.push(at);
  }
  if (others > 0 && alone.length <= MAX_STRAY_BYTES) for (const at of alone) sample[at] = 0x20;
  return sample;
}
