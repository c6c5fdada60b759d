import { LarderError, messageOf } from '../../core/errors.ts';
import { checkKey, formOf, type StoredValue } from '../../core/storages/storage.ts';
import { awaitedOrIterated, gathered, Handle } from './link.ts';

const AUTO_SAVE_MS = 250;
/** A large state is saved less often, so that saving takes at most this share of the page's time. */
const AUTO_SAVE_SHARE = 0.02;

interface ValueOptions {
  contentType?: string;
  /** When the value expires: at a time, or so many seconds from now. */
  expiresAt?: Date | number | string;
  ttlSecs?: number;
}

interface KeyFilter {
  prefix?: string;
  exclusiveStartKey?: string;
}

const inKeyOrder = new Intl.Collator('en').compare;

export class KeyValueStore extends Handle {
  readonly #autoSaved = new Map<string, { value: object; saved: string | undefined }>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  async getValue(key: string, defaultValue: unknown = null): Promise<unknown> {
    await this.#saveIfChanged(key);
    const stored = await this.link.calls.getValue(this.id, key);
    return (stored && decoded(key, stored)) ?? defaultValue;
  }

  /** Null deletes the key. */
  async setValue(key: string, value: unknown, options: ValueOptions = {}): Promise<void> {
    if (value !== null) checkKey(key);
    const stored =
      value === null
        ? null
        : { ...(await contentOf(value, options.contentType)), expiresAt: expiryOf(options) };
    const live = this.#autoSaved.get(key)?.value;
    if (live && live !== value) {
      if (typeof value !== 'object' || value === null) this.#autoSaved.delete(key);
      else replaceContents(live, value);
    }
    await this.link.calls.setValue(this.id, key, stored);
  }

  recordExists(key: string): Promise<boolean> {
    return this.link.calls.hasValue(this.id, key);
  }

  async getInfo() {
    return { ...(await this.describe()), keyCount: this.info.count };
  }

  /** An object that is saved whenever it has changed, for as long as the page is open. */
  async getAutoSavedValue(key: string, defaultValue: object = {}): Promise<object> {
    checkKey(key);
    const stored = this.#autoSaved.has(key) ? undefined : await this.getValue(key);
    const entry = this.#autoSaved.get(key) ?? {
      value: stored ?? defaultValue,
      saved: JSON.stringify(stored),
    };
    this.#autoSaved.set(key, entry);
    this.#saveAfter(AUTO_SAVE_MS);
    return entry.value;
  }

  async persistAutoSavedValues(): Promise<void> {
    await Promise.all([...this.#autoSaved.keys()].map((key) => this.#saveIfChanged(key)));
  }

  /** Stops saving its auto-saved values. */
  clearCache(): void {
    this.#autoSaved.clear();
  }

  override purge(): Promise<void> {
    this.clearCache();
    return super.purge();
  }

  override drop(): Promise<void> {
    this.clearCache();
    return super.drop();
  }

  async forEachKey(
    visit: (key: string, index: number, info: { size: number }) => unknown,
    filter?: KeyFilter,
  ): Promise<void> {
    for (const [index, { key, size }] of (await this.#keys(filter)).entries())
      await visit(key, index, { size });
  }

  keys(filter?: KeyFilter) {
    return this.#listing(filter, async (key) => key);
  }

  values(filter?: KeyFilter) {
    return this.#listing(filter, (key) => this.getValue(key));
  }

  entries(filter?: KeyFilter) {
    return this.#listing(filter, async (key) => [key, await this.getValue(key)] as const);
  }

  [Symbol.asyncIterator]() {
    return this.entries()[Symbol.asyncIterator]();
  }

  #listing<Item>(filter: KeyFilter | undefined, itemOf: (key: string) => Promise<Item>) {
    const keys = () => this.#keys(filter);
    async function* items() {
      for (const { key } of await keys()) yield itemOf(key);
    }
    return awaitedOrIterated(() => gathered(items()), items);
  }

  async #keys({ prefix, exclusiveStartKey }: KeyFilter = {}) {
    return (await this.link.calls.listKeys(this.id, prefix))
      .filter(({ key }) => exclusiveStartKey === undefined || inKeyOrder(key, exclusiveStartKey) > 0)
      .sort((a, b) => inKeyOrder(a.key, b.key));
  }

  async #saveIfChanged(key: string): Promise<void> {
    const entry = this.#autoSaved.get(key);
    const json = entry && JSON.stringify(entry.value);
    if (!entry || json === entry.saved) return;
    await this.setValue(key, entry.value);
    entry.saved = json;
  }

  #saveAfter(delay: number): void {
    this.#timer ??= setTimeout(async () => {
      const startedAt = performance.now();
      const saving = this.persistAutoSavedValues().catch((error) =>
        console.warn('An auto-saved value was not saved.', error),
      );
      const spent = performance.now() - startedAt;
      await saving;
      this.#timer = undefined;
      if (this.#autoSaved.size > 0) this.#saveAfter(Math.max(AUTO_SAVE_MS, spent / AUTO_SAVE_SHARE));
    }, delay);
  }
}

function decoded(key: string, { contentType, bytes }: StoredValue): unknown {
  const form = formOf(contentType);
  if (form === 'bytes' || form === 'none') return form === 'bytes' ? bytes : null;
  const text = new TextDecoder('utf-8', { ignoreBOM: form === 'text' }).decode(bytes);
  try {
    return form === 'json' ? JSON.parse(text) : text;
  } catch (error) {
    throw new LarderError(`The value of ${key} is stored as JSON, but is not valid: ${messageOf(error)}`);
  }
}

async function contentOf(
  value: unknown,
  contentType: string | undefined,
): Promise<Omit<StoredValue, 'expiresAt'>> {
  if (value instanceof Blob || value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(await new Blob([value as BlobPart]).arrayBuffer());
    return {
      bytes,
      contentType: contentType ?? ((value instanceof Blob && value.type) || 'application/octet-stream'),
    };
  }
  if (contentType && typeof value !== 'string')
    throw new LarderError('With a contentType, the value must be text or bytes.');
  const text = contentType ? String(value) : JSON.stringify(value, null, 2);
  if (text === undefined)
    throw new LarderError('The value cannot be written as JSON. To delete a key, set it to null.');
  return {
    bytes: new TextEncoder().encode(text),
    contentType: contentType ?? 'application/json; charset=utf-8',
  };
}

function expiryOf({ expiresAt, ttlSecs }: ValueOptions): number | null {
  if (expiresAt === undefined && ttlSecs === undefined) return null;
  const time = new Date(expiresAt ?? Date.now() + Number(ttlSecs) * 1000).getTime();
  if (Number.isNaN(time)) throw new LarderError('expiresAt must be a time, and ttlSecs a number of seconds.');
  return time;
}

/** Replaces the contents in place, since a script keeps a reference to the object. */
function replaceContents(live: object, value: object): void {
  for (const name of Object.keys(live)) Reflect.deleteProperty(live, name);
  Object.assign(live, value);
}
