import { RE2JS } from 're2js';
import { messageOf } from '../errors.ts';
import { Failure } from './errors.ts';
import { fromNumber, toInteger } from './exact.ts';
import { type Signature, signature, takingEmpty, takingSeveral } from './signature.ts';

const LONGEST_TEXT = 100_000;
/** Matching takes at most this many steps for each character of the text. */
const LARGEST_PATTERN = 500;

function checkLength(length: number): void {
  if (length > LONGEST_TEXT) throw new Failure(`a text is longer than ${LONGEST_TEXT} characters`);
}

export function bounded(text: string): string {
  checkLength(text.length);
  return text;
}

/** RE2 never backtracks, and reads a pattern alike in every JavaScript engine. */
export function patternOf(source: string): RE2JS {
  let pattern: RE2JS;
  try {
    pattern = RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw new Failure(
      `the pattern cannot be read (${messageOf(error).replace('error parsing regexp: ', '')})`,
    );
  }
  if (pattern.programSize() > LARGEST_PATTERN) throw new Failure('the pattern is too large');
  return pattern;
}

function capture(text: string, pattern: RE2JS, group = Math.min(pattern.groupCount(), 1)): string | null {
  if (group < 0 || group > pattern.groupCount()) throw new Failure(`the pattern has no group ${group}`);
  const matcher = pattern.matcher(bounded(text));
  return (matcher.find() && matcher.group(group)) || null;
}

const textTest = (holds: (text: string, part: string) => boolean) => [
  takingEmpty(
    ['text', 'text'],
    'boolean',
    (text, part) => text !== null && part !== null && holds(text.toLowerCase(), part.toLowerCase()),
  ),
];

export const TEXT_FUNCTIONS: Record<string, Signature[]> = {
  text: [signature(['text'], 'text', (text) => text)],
  lower: [signature(['text'], 'text', (text) => text.toLowerCase())],
  upper: [signature(['text'], 'text', (text) => text.toUpperCase())],
  trim: [signature(['text'], 'text', (text) => text.trim())],
  length: [signature(['text'], 'number', (text) => fromNumber([...text].length))],
  left: [
    signature(['text', 'number'], 'text', (text, count) =>
      [...text].slice(0, Math.max(toInteger(count), 0)).join(''),
    ),
  ],
  right: [
    signature(['text', 'number'], 'text', (text, count) =>
      toInteger(count) > 0 ? [...text].slice(-toInteger(count)).join('') : '',
    ),
  ],
  part: [
    signature(['text', 'text', 'number'], 'text', (text, separator, place) => {
      const number = toInteger(place);
      return (
        (number !== 0 &&
          text
            .split(separator)
            .at(number > 0 ? number - 1 : number)
            ?.trim()) ||
        null
      );
    }),
  ],
  replace: [
    signature(['text', 'text', 'text'], 'text', (text, from, to) => {
      const parts = from === '' ? [text] : text.split(from);
      checkLength(text.length + (parts.length - 1) * (to.length - from.length));
      return parts.join(to);
    }),
  ],
  join: [
    takingSeveral('text', 'text', (separator, ...texts) => {
      const filled = texts.filter(Boolean);
      return filled.length > 0 ? bounded(filled.join(bounded(separator ?? ''))) : null;
    }),
  ],
  contains: textTest((text, part) => text.includes(part)),
  starts_with: textTest((text, part) => text.startsWith(part)),
  ends_with: textTest((text, part) => text.endsWith(part)),
  matches: [
    takingEmpty(
      ['text', 'pattern'],
      'boolean',
      (text, pattern) => text !== null && pattern?.test(bounded(text)) === true,
    ),
  ],
  capture: [
    signature(['text', 'pattern'], 'text', capture),
    signature(['text', 'pattern', 'number'], 'text', (text, pattern, group) =>
      capture(text, pattern, toInteger(group)),
    ),
  ],
};
