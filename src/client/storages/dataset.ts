import { LarderError, messageOf } from '../../core/errors.ts';
import { csvOf } from '../../core/storages/records.ts';
import {
  checkSize,
  MAX_RECORD_SIZE,
  type StorageChoice,
  type StorageInfo,
} from '../../core/storages/storage.ts';
import type { RawRecord } from '../../core/values.ts';
import type { KeyValueStore } from './key-value-store.ts';
import { awaitedOrIterated, gathered, Handle, type Link } from './link.ts';

/** What Crawlee reports as the limit when none was given. */
const NO_LIMIT = 999_999_999_999;
const RECORDS_PER_CALL = 1000;

interface Paging {
  offset?: number;
  limit?: number;
  desc?: boolean;
}

type ExportOptions = Paging & { toKVS?: StorageChoice };

export class Dataset extends Handle {
  constructor(
    link: Link,
    info: StorageInfo,
    private readonly openStore: (choice: StorageChoice) => Promise<KeyValueStore>,
  ) {
    super(link, info);
  }

  /** Stores all of them, or none. */
  async pushData(data: RawRecord | RawRecord[]): Promise<void> {
    const lines = Array.isArray(data)
      ? data.map((one, index) => lineOf(one, `Record ${index}`))
      : [lineOf(data, 'The record')];
    await this.link.calls.push(this.id, lines, crypto.randomUUID());
  }

  async getData({ offset = 0, limit = NO_LIMIT, desc = false }: Paging = {}) {
    if (![offset, limit].every((count) => Number.isSafeInteger(count) && count >= 0))
      throw new LarderError('offset and limit must be whole numbers, from 0 up.');
    const { lines, total } = await this.link.calls.read(this.id, offset, limit, desc);
    const items = lines.map((line): RawRecord => JSON.parse(line));
    return { items, count: items.length, offset, limit, total, desc };
  }

  async getInfo() {
    return { ...(await this.describe()), itemCount: this.info.count };
  }

  values(paging: Paging = {}) {
    return awaitedOrIterated(
      () => this.getData(paging),
      () => this.#records(paging),
    );
  }

  entries(paging: Paging = {}) {
    const start = paging.offset ?? 0;
    const records = () => this.#records(paging);
    return awaitedOrIterated(
      async () => {
        const page = await this.getData(paging);
        return { ...page, items: page.items.map((item, index) => [start + index, item] as const) };
      },
      async function* () {
        let index = start;
        for await (const record of records()) yield [index++, record] as const;
      },
    );
  }

  [Symbol.asyncIterator]() {
    return this.#records({});
  }

  /** As in Crawlee, `limit` is only the size of a page here. */
  async forEach(
    visit: (record: RawRecord, index: number) => unknown,
    { offset, desc }: Paging = {},
  ): Promise<void> {
    let index = 0;
    for await (const record of this.#records({ offset, desc })) await visit(record, index++);
  }

  async map<Result>(map: (record: RawRecord, index: number) => Result | Promise<Result>, paging?: Paging) {
    const results: Result[] = [];
    await this.forEach(async (record, index) => results.push(await map(record, index)), paging);
    return results;
  }

  async reduce<Memo>(
    fold: (memo: Memo, record: RawRecord, index: number) => Memo | Promise<Memo>,
    start?: Memo,
    paging?: Paging,
  ) {
    let memo = start;
    await this.forEach(async (record, index) => {
      memo = index === 0 && start === undefined ? (record as Memo) : await fold(memo as Memo, record, index);
    }, paging);
    return memo;
  }

  export(paging: Paging = {}): Promise<RawRecord[]> {
    return gathered(this.#records(paging));
  }

  async exportTo(
    key: string,
    options: ExportOptions = {},
    contentType = 'application/json',
  ): Promise<RawRecord[]> {
    if (!['application/json', 'text/csv'].includes(contentType))
      throw new LarderError(`A dataset exports as application/json or text/csv, and not as ${contentType}.`);
    const [records, store] = await Promise.all([this.export(options), this.openStore(options.toKVS)]);
    if (contentType === 'text/csv')
      await store.setValue(key, [...csvOf(() => records)].join(''), { contentType });
    else await store.setValue(key, records);
    return records;
  }

  async exportToJSON(key: string, options?: ExportOptions): Promise<void> {
    await this.exportTo(key, options, 'application/json');
  }

  async exportToCSV(key: string, options?: ExportOptions): Promise<void> {
    await this.exportTo(key, options, 'text/csv');
  }

  /** Its records as a file for `importFiles`, each with the time that it was pushed. */
  toFile(): Promise<File> {
    return this.link.calls.datasetFile(this.id);
  }

  async *#records({ offset = 0, limit = NO_LIMIT, desc }: Paging): AsyncGenerator<RawRecord> {
    const end = offset + limit;
    let firstTotal: number | undefined;
    // In descending order, records that are pushed meanwhile shift the offsets of the rest.
    for (let done = offset, pushed = 0; done < end; ) {
      const page = await this.getData({
        offset: done + pushed,
        limit: Math.min(RECORDS_PER_CALL, end - done),
        desc,
      });
      firstTotal ??= page.total;
      if (desc && page.total - firstTotal > pushed) pushed = page.total - firstTotal;
      else if (page.count === 0) return;
      else {
        yield* page.items;
        done += page.count;
      }
    }
  }
}

function lineOf(record: unknown, which: string): string {
  let line: string | undefined;
  try {
    line = JSON.stringify(record);
  } catch (error) {
    throw new LarderError(`${which} cannot be written as JSON: ${messageOf(error)}`);
  }
  if (!line?.startsWith('{'))
    throw new LarderError(`${which} is not an object. A dataset holds only objects.`);
  checkSize(which, line.length, MAX_RECORD_SIZE);
  return line;
}
