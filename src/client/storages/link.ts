import type { StorageInfo } from '../../core/storages/storage.ts';
import type { StorageCalls } from '../protocol.ts';
import type { Remote } from '../remote.ts';

/** What the handles of one tab share. */
export interface Link {
  calls: Remote<StorageCalls>;
  /** The name under which this tab holds requests. */
  holder(): Promise<string>;
}

/** What every handle has, whatever its kind. */
export class Handle {
  readonly id: string;
  /** An aliased storage has no name. */
  readonly name: string | undefined;

  constructor(
    protected readonly link: Link,
    protected info: StorageInfo,
  ) {
    this.id = info.id;
    this.name = info.scope === 'run' && info.name !== 'default' ? undefined : info.name;
  }

  /** Updates the cached info. */
  refresh(info: StorageInfo): void {
    this.info = info;
  }

  async purge(): Promise<void> {
    this.refresh((await this.link.calls.purge(this.id)).info);
  }

  drop(): Promise<void> {
    return this.link.calls.drop(this.id);
  }

  protected async describe() {
    const info = await this.link.calls.info(this.id);
    this.refresh(info);
    const [createdAt, modifiedAt] = [new Date(info.createdAt), new Date(info.modifiedAt)];
    return { id: this.id, name: this.name, createdAt, modifiedAt, accessedAt: new Date() };
  }
}

/** Crawlee's listings can be awaited whole, or iterated. Neither starts until it is asked for. */
export function awaitedOrIterated<Whole, Item>(
  whole: () => Promise<Whole>,
  items: () => AsyncIterator<Item>,
): PromiseLike<Whole> & AsyncIterable<Item> {
  // biome-ignore lint/suspicious/noThenProperty: being awaitable is its purpose.
  return { then: (resolve, reject) => whole().then(resolve, reject), [Symbol.asyncIterator]: items };
}

export async function gathered<Item>(items: Iterable<Item> | AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
