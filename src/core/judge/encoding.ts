/** Any bytes can be read as Windows-1252, so that reading is judged by the words that it gives. */
import type { Bytes } from '../formats/bytes.ts';
import { detectEncoding, WESTERN } from '../formats/encoding.ts';
import type { Asker } from './asker.ts';
import type { Candidate, EncodingDoubt } from './candidate.ts';
import { ACCEPT } from './question.ts';

/** By TextDecoder's name, each with its label, and jschardet's name if Larder offers it unasked. */
export const ENCODINGS: [encoding: string, label: string, detected?: string][] = [
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16'],
  ['utf-16be', 'UTF-16, big-endian'],
  [WESTERN, 'Western (Windows-1252)', 'cp1252'],
  ['windows-1250', 'Central European (Windows-1250)', 'cp1250'],
  ['iso-8859-2', 'Central European (ISO 8859-2)', 'iso8859-2'],
  ['windows-1251', 'Cyrillic (Windows-1251)', 'cp1251'],
  ['windows-1253', 'Greek (Windows-1253)', 'cp1253'],
  ['windows-1254', 'Turkish (Windows-1254)', 'cp1254'],
  ['windows-1255', 'Hebrew (Windows-1255)', 'cp1255'],
  ['windows-1256', 'Arabic (Windows-1256)', 'cp1256'],
  ['windows-1257', 'Baltic (Windows-1257)'],
  ['macintosh', 'Western (Mac)'],
  ['shift_jis', 'Japanese (Shift JIS)', 'cp932'],
  ['euc-kr', 'Korean (EUC-KR)', 'cp949'],
  ['gb18030', 'Chinese (GB 18030)', 'gb18030'],
  ['big5', 'Chinese (Big5)', 'big5hkscs'],
];

const WORD_WITH_ACCENT = /[^\s!-@[-`{-~]*\P{ASCII}[^\s!-@[-`{-~]*/gu;
/** An accent or two, or a currency's sign, can pass for letters of any script. */
const FEWEST_OTHER_LETTERS = 4;

const decode = (sample: Bytes, encoding: string) =>
  new TextDecoder(encoding).decode(sample, { stream: true });
const wordsOf = (text: string) => [...new Set(text.match(WORD_WITH_ACCENT))];

/** An encoding that the file itself shows: the one that its XML declares, or UTF-8 with a few stray bytes. */
export function evidentEncodingOf(sample: Bytes): string | undefined {
  const text = decode(sample, 'utf-8');
  const [strays, sound] = [/\ufffd/g, /[\x80-\ufffc]/g].map((kind) => text.match(kind)?.length ?? 0);
  if (sound && (strays ?? 0) <= Math.max(3, sound)) return 'utf-8';
  return /^<\?xml[^>]+encoding=["'](?!utf)([\w-]+)/i.exec(text)?.[1]?.toLowerCase();
}

export async function encodingDoubtOf(sample: Bytes): Promise<EncodingDoubt | undefined> {
  const candidates = Object.fromEntries(
    ENCODINGS.flatMap(([encoding, , detected]) => (detected ? [[detected, encoding]] : [])),
  );
  const encoding = await detectEncoding(sample, candidates);
  const [western, other] = [decode(sample, WESTERN), decode(sample, encoding)];
  const letters = new Set(other.match(/(?![a-z])\p{L}/giu)?.filter((letter) => !western.includes(letter)));
  if (letters.size < FEWEST_OTHER_LETTERS) return undefined;
  const someOf = (text: string, rival: string) =>
    wordsOf(text)
      .filter((word) => !rival.includes(word))
      .slice(0, 3)
      .join(', ');
  return { encoding, words: someOf(other, western), asWestern: someOf(western, other) };
}

/** Choosing another encoding is not among the answers, because the file is then planned again. */
export function checkEncoding(file: Candidate, asker: Asker): void {
  if (!file.encodingDoubt) return;
  const { encoding, words, asWestern } = file.encodingDoubt;
  const labelOf = (wanted: string) => ENCODINGS.find(([name]) => name === wanted)?.[1] ?? wanted;
  asker.ask([file], {
    kind: 'encoding',
    text: `${file.name} is not in UTF-8. Which reading of its text is right?`,
    examples: [],
    answers: [
      { id: encoding, label: labelOf(encoding), effect: words, option: { encoding } },
      { id: ACCEPT, label: labelOf(WESTERN), effect: asWestern, option: { accept: true } },
    ],
  });
}
