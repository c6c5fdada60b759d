import type { RawRecord } from '../values.ts';
import { labelOf } from './labels.ts';

const MESSAGE = /^(?:errors?|error_\w+|message|msg|detail|reason|exception)$/;
const BOOKKEEPING =
  /^(?:status|status_code|code|success|ok|type|title|url|path|time|timestamp|(?:request|trace)_id|retry_after|data)$/;

/** What a server said instead of giving items, if that is all that a file holds. */
export function errorReplyIn([record, another]: readonly RawRecord[]): string | undefined {
  if (!record || another) return undefined;
  const labels = Object.keys(record).map(labelOf);
  const message = Object.values(record).find((value, index) => value && MESSAGE.test(labels[index] ?? ''));
  if (!message || !labels.every((label) => MESSAGE.test(label) || BOOKKEEPING.test(label))) return undefined;
  return typeof message === 'string' ? message : JSON.stringify(message);
}
