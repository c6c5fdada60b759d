/** A fetch log is JSONL: each attempt's records and then a line for the attempt itself, and a line for each pass. */
import type { RawRecord } from '../values.ts';
import { type Attempt, attemptSchema } from './attempt-schema.ts';
import { type ListingPass, listingPassSchema } from './listing-pass.ts';

/** What each record gains. `_item` has the key fields of the item that the page is known to be. */
export const [PAGE_URL, FETCHED_AT, PAGE_SOURCE, PAGE_ITEM] = [
  '_url',
  '_fetched_at',
  '_page_source',
  '_item',
];

/** Within `_item`: that item's whole key, and its name. */
export const [ITEM_KEY, ITEM_NAME] = ['_key', '_name'];

/** The keys of the lines that are no records. A request's line is only in a log that is still open. */
const [ATTEMPT, PASS, REQUEST] = ['_attempt', '_pass', '_request'];

export interface Logged {
  attempt: Attempt;
  records: RawRecord[];
}

export type LogEntry = Logged | { pass: ListingPass };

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

const spell = (...lines: RawRecord[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

export const spellEntry = (entry: LogEntry) =>
  'pass' in entry ? spell({ [PASS]: entry.pass }) : spell(...entry.records, { [ATTEMPT]: entry.attempt });

/** `attempt` is what counts if no other attempt for its page follows. */
export const spellRequest = (attempt: Attempt) => spell({ [REQUEST]: attempt });

export const isRecordLine = (line: RawRecord) => PAGE_URL in line || !(ATTEMPT in line || PASS in line);

export const attemptIn = (line: RawRecord) => attemptSchema.safeParse(line[ATTEMPT]).data;

export const passIn = (line: RawRecord) => listingPassSchema.safeParse(line[PASS]).data;

/**
 * An open log as it is stored: without what a crash left half written, and with an attempt for each request that was
 * sent and never answered.
 */
export function closed(log: string): string {
  const kept: string[] = [];
  const records: string[] = [];
  const unanswered = new Map<string, Attempt>();
  for (const line of log.split('\n').slice(0, -1)) {
    const key = [ATTEMPT, PASS, REQUEST].find((one) => line.startsWith(`{"${one}":{`));
    if (!key) {
      records.push(line);
      continue;
    }
    const attempt: Attempt = JSON.parse(line)[key];
    if (key === REQUEST) unanswered.set(attempt.url, attempt);
    else kept.push(`${[...records.splice(0), line].join('\n')}\n`);
    if (key === ATTEMPT) unanswered.delete(attempt.url);
  }
  return [...kept, ...[...unanswered.values()].map((attempt) => spellEntry({ attempt, records: [] }))].join(
    '',
  );
}
