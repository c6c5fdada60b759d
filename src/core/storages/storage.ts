import { LarderError } from '../errors.ts';

export const STORAGE_KINDS = ['dataset', 'store', 'queue'] as const;
export type StorageKind = (typeof STORAGE_KINDS)[number];

export const KIND_NAMES: Record<StorageKind, string> = {
  dataset: 'dataset',
  store: 'key-value store',
  queue: 'request queue',
};

/**
 * `named` storages last, and are backed up. `run` ones, the default and aliased, are purged by `startRun`.
 * `app` ones are Larder's own, and `incoming` ones are not yet whole.
 */
export type StorageScope = 'named' | 'run' | 'app' | 'incoming';

export const DEFAULT_STORAGE = 'default';

/** A string is an id if there is such a storage, and else a name. */
export type StorageChoice = string | { id?: string; name?: string; alias?: string } | null | undefined;

export interface StorageInfo {
  id: string;
  kind: StorageKind;
  scope: StorageScope;
  name: string;
  createdAt: number;
  modifiedAt: number;
  /** Its records, values or requests, and how many of those requests are handled. */
  count: number;
  handled: number;
}

export interface StoredValue {
  contentType: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** Epoch milliseconds. */
  expiresAt: number | null;
}

export interface KeyInfo extends Omit<StoredValue, 'bytes'> {
  key: string;
  size: number;
}

const MB = 2 ** 20;
export const MAX_RECORD_SIZE = 9 * MB;
export const MAX_VALUE_SIZE = 20 * MB;

export function checkSize(what: string, size: number, limit: number): void {
  if (size > limit) throw new LarderError(`${what} is over the limit of ${limit / MB} MB.`);
}

/** Names become folders, on any system. */
const NOT_IN_A_NAME = /[/\\:*?"<>|\p{Cc}]|^[.\s]+|[.\s]+$/gu;
const LONGEST_NAME = 100;

export const asStorageName = (text: string) =>
  text.replace(NOT_IN_A_NAME, '-').slice(0, LONGEST_NAME - 10) || 'unnamed';

export function checkName(name: unknown): asserts name is string {
  if (
    typeof name === 'string' &&
    name !== '' &&
    name.length <= LONGEST_NAME &&
    name.search(NOT_IN_A_NAME) === -1
  )
    return;
  throw new LarderError(
    `${JSON.stringify(name)} cannot name a storage. Use 1 to ${LONGEST_NAME} characters that a folder's name could have.`,
  );
}

const NOT_IN_A_KEY = /[^a-zA-Z0-9!\-_.'()]/g;
const LONGEST_KEY = 256;

/** Leaves room in a file's name for a counter and the ending of a metadata file. */
export const asValueKey = (text: string) => text.replace(NOT_IN_A_KEY, '_').slice(0, LONGEST_KEY - 30);

export function checkKey(key: unknown): asserts key is string {
  if (typeof key === 'string' && key !== '' && key.length <= LONGEST_KEY && key.search(NOT_IN_A_KEY) === -1)
    return;
  throw new LarderError(
    `${JSON.stringify(key)} cannot be a key. Use 1 to ${LONGEST_KEY} of a-z, A-Z, 0-9 and !-_.'()`,
  );
}

/** How a value of a MIME type is handed back. */
export function formOf(contentType: string): 'json' | 'text' | 'bytes' | 'none' {
  const type = contentType.split(';')[0]?.trim().toLowerCase() ?? '';
  if (type === 'application/json') return 'json';
  // Crawlee for Python stores its null under this type.
  if (type === 'application/x-none') return 'none';
  return /^text\/|^application\/.*xml$/.test(type) ? 'text' : 'bytes';
}

/** The time at which a record was pushed, which it gains when it is fed to a collection. */
export const PUSHED_AT = '_pushed_at';
