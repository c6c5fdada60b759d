/** What a file's first bytes say that it is. */
import { LarderError } from '../errors.ts';
import { type Bytes, firstBytesOf } from './bytes.ts';

const HEAD_SIZE = 512;
const CONTAINER_HEAD_SIZE = 16;

// Each pattern is matched against the head with one character per byte, and control bytes as in `spell`.
const CONTAINERS = [
  ['gzip', /^␟\x8b/],
  ['zip', /^PK(?:␃␄|␅␆)/],
  ['parquet', /^PAR1[␕␙]/],
  ['sqlite', /^SQLite format 3␀/],
] as const;

const SAVE_AS = 'Save it as .xlsx or CSV.';
const UNPACK = 'Unpack it first.';

const FOREIGN: [RegExp, string][] = [
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*␀|MM␀\*|BM.{4}␀{4})/s, 'It is an image, not data.'],
  [/^(?:␀.{3}ftyp|ID3[␂-␄]|OggS␀|RIFF.{4}(?:WAVE|AVI ))/s, 'It is a media file, not data.'],
  [
    /^(?:From: .{0,2}Saved by |MIME-Version: 1\.0|bplist00.{0,99}WebMainResource)/s,
    'It is a web archive. Save the page as "Web page, complete" or as HTML.',
  ],
  [/^%PDF-/, 'It is a PDF, not data.'],
  [/^\xd0\xcf␑\xe0/, `It is an old Excel file (.xls), or an Office file with a password. ${SAVE_AS}`],
  [/^(?:Rar!␚|7z\xbc\xaf|.{257}ustar[␀ ])/s, `It is a tar, 7z or RAR archive. ${UNPACK}`],
  [/^(?:BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd)/, `It is compressed with bzip2, xz or zstd. ${UNPACK}`],
  [/^\x80[␂-␅]/, 'It is a Python pickle. Save it as JSONL, CSV or Parquet.'],
  [/^ARROW1␀/, 'It is an Arrow file. Save it as Parquet.'],
];

/** Shows control bytes as their Unicode pictures, so that the patterns can be read. */
function spell(head: Bytes): string {
  return String.fromCharCode(...Array.from(head, (byte) => (byte < 0x20 ? 0x2400 + byte : byte)));
}

const containerIn = (head: string) => CONTAINERS.find(([, pattern]) => pattern.test(head))?.[0];

export async function containerOf(file: Blob) {
  return containerIn(spell((await firstBytesOf(file)).subarray(0, CONTAINER_HEAD_SIZE)));
}

/** Refuses content that should be text and is a known kind of something else. */
export function refuseForeign(content: Bytes): void {
  const head = spell(content.subarray(0, HEAD_SIZE));
  if (containerIn(head)) throw new LarderError(`It is a gzip of a file that is not text. ${UNPACK}`);
  const message = FOREIGN.find(([pattern]) => pattern.test(head))?.[1];
  if (message) throw new LarderError(message);
}
