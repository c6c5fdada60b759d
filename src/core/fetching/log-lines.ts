/** A fetch log is JSONL: each attempt's records, and then a line for the attempt itself. */
import type { RawRecord } from '../values.ts';
import { ATTEMPT, type Attempt, attemptSchema } from './attempt.ts';

/** What each record gains. `_item` has the key fields of the item that the page is known to be. */
export const [PAGE_URL, FETCHED_AT, PAGE_SOURCE, PAGE_ITEM] = [
  '_url',
  '_fetched_at',
  '_page_source',
  '_item',
];

export interface Logged {
  attempt: Attempt;
  records: RawRecord[];
}

export function stamped(
  record: RawRecord,
  { url, at, source }: Pick<Attempt, 'url' | 'at' | 'source'>,
  item?: RawRecord,
): RawRecord {
  return {
    ...record,
    [PAGE_URL]: url,
    [FETCHED_AT]: new Date(at).toISOString(),
    [PAGE_SOURCE]: source,
    [PAGE_ITEM]: item,
  };
}

export const spellLogged = ({ attempt, records }: Logged) =>
  [...records, { [ATTEMPT]: attempt }].map((line) => `${JSON.stringify(line)}\n`).join('');

export const isAttemptLine = (line: RawRecord) => ATTEMPT in line && !(PAGE_URL in line);

export const attemptIn = (line: RawRecord) =>
  isAttemptLine(line) ? attemptSchema.safeParse(line[ATTEMPT]).data : undefined;

/** The start of a log, up to the end of its last whole attempt. A crash may have cut the next one short. */
export function wholeAttemptsOf(text: string): string {
  const whole = `\n${text.slice(0, text.lastIndexOf('\n') + 1)}`;
  const last = whole.lastIndexOf(`\n{"${ATTEMPT}":{`);
  return last === -1 ? '' : whole.slice(1, whole.indexOf('\n', last + 1) + 1);
}
