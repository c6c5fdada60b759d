import { DAY } from '../../core/days.ts';
import { pageOf } from '../../core/fetching/attempt.ts';
import { blobOf } from '../../core/formats/bytes.ts';
import { contentOf } from '../../core/formats/content.ts';
import { hash } from '../../core/hashing.ts';
import { packer } from '../log/packer.ts';
import type { Storages } from './storages.ts';

export interface StoredReply {
  key: string;
  at: number;
  /** How the page was requested. A reply is reused only for the same form, or for a form that the caller accepts. */
  form: string;
}

/** The replies of all fetchers, gzipped, in a key-value store of Larder's own. */
export class Replies<Content> {
  readonly #id: string;

  constructor(private readonly storages: Storages) {
    this.#id = storages.catalogue.openOwn('store', 'fetched pages').id;
  }

  /** The newest first. */
  of(url: string): StoredReply[] {
    return this.storages.values
      .keys(this.#id, prefixOf(url))
      .map(({ key }) => {
        const [, at, form = ''] = key.split('.');
        return { key, at: Number(at), form };
      })
      .sort((a, b) => b.at - a.at);
  }

  async read({ key }: StoredReply): Promise<Content | undefined> {
    const stored = this.storages.values.get(this.#id, key);
    return stored && JSON.parse(await (await blobOf(contentOf(new Blob([stored.bytes])))).text());
  }

  async keep(
    url: string,
    { at, form }: Omit<StoredReply, 'key'>,
    content: Content,
    days: number,
  ): Promise<void> {
    if (days <= 0) return;
    const bytes = await packer.pack(new TextEncoder().encode(JSON.stringify(content)));
    const value = { contentType: 'application/gzip', bytes, expiresAt: Math.round(at + days * DAY) };
    this.storages.values.set(this.#id, `${prefixOf(url)}${at}.${form}.json.gz`, value);
  }
}

const prefixOf = (url: string) => `${hash(pageOf(url)).slice(0, 24)}.`;
