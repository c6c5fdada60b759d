import { cleanUrl } from '../clean/url.ts';
import type { Attempt } from './attempt-schema.ts';

export type { Attempt, Cause, Failure, Outcome, Subject } from './attempt-schema.ts';

/** The `run` of an attempt that only tried a fetcher's settings out. */
export const TRIAL = 0;

/** The `provider` of an attempt that used a stored reply again. */
export const STORED = 'stored';

/** A page's identity: its URL, cleaned as an item's is. */
export const pageOf = (url: string) => cleanUrl(url) ?? url;

/** Whether an attempt tells anything of its page. */
export const reachedPage = ({ outcome, isFatal }: Attempt) => outcome !== 'interrupted' && !isFatal;

/** A page of a listing that has shrunk, and now lists nothing. Of all failures, only this has `links`. */
export const hasEmptied = ({ outcome, links }: Attempt) => outcome !== 'ok' && links !== undefined;
