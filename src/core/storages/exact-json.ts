/** JSON for showing, in which a number that a double would round keeps its digits, and is still written as a number. */
import type { RawRecord } from '../values.ts';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** A double holds any 15 digits. */
const LONG_NUMBER = /^-?[\d.]{16}/;
/** Such a number is held as a string with this start. */
const MARK = '\u0000number ';
const MARKED = /"\\u0000number ([\d.eE+-]+)"/g;

export const parseExactly = (line: string): RawRecord =>
  JSON.parse(
    line.replace(STRING_OR_NUMBER, (token) =>
      LONG_NUMBER.test(token) ? JSON.stringify(MARK + token) : token,
    ),
  );

export const exactJson = (value: unknown, indent?: number) =>
  JSON.stringify(value, null, indent).replace(MARKED, '$1');

/** As `exactJson`, but a string is given without quotes. */
export const exactText = (value: unknown) =>
  typeof value === 'string' && !value.startsWith(MARK) ? value : exactJson(value);
