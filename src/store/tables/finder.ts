import type { Status } from '../../core/health/calendar.ts';
import type { Value } from '../../core/values.ts';
import type { StoredItem } from './items.ts';
import { readBlock } from './listing.ts';
import { type Block, cellsOf, ITEMS_PER_BLOCK } from './listing-block.ts';
import { countItems } from './sources.ts';
import type { Tables } from './tables.ts';

/** What the finder needs of the read model. */
interface Model {
  tables: Tables;
  mayBeMissed(lastSeen: readonly Value[]): number[];
  statusOf(item: StoredItem): Status;
  statusInSnapshots(source: string, lastSeen: number, readItem: () => StoredItem | undefined): Status;
}

/** One revision of the listing, in memory as far as it has been needed. `find-items.ts` searches it. */
export class Finder {
  readonly itemCount: number;
  readonly blockCount: number;
  readonly #blocks = new Map<string, Block[]>();
  #statuses: Status[] | undefined;

  constructor(private readonly model: Model) {
    this.itemCount = countItems(model.tables);
    this.blockCount = Math.ceil(this.itemCount / ITEMS_PER_BLOCK);
  }

  block(name: string, index: number): Block {
    const blocks = this.#blocks.get(name) ?? [];
    this.#blocks.set(name, blocks);
    blocks[index] ??= readBlock(this.model.tables.database, name, index);
    return blocks[index];
  }

  /** Every item's value, in order of number. */
  column(name: 'status' | 'source' | 'category' | 'last_seen'): Value[] {
    if (name === 'status') {
      this.#statuses ??= this.#findStatuses();
      return this.#statuses;
    }
    const blocks = Array.from({ length: this.blockCount }, (_, index) => cellsOf(this.block(name, index)));
    const all = ([] as Value[]).concat(...blocks);
    all.length = this.itemCount;
    return all;
  }

  #findStatuses(): Status[] {
    const { model } = this;
    const { items } = model.tables;
    const [lastSeen, sources] = [this.column('last_seen'), this.column('source')];
    const statuses = new Array<Status>(this.itemCount);
    // Neighbours mostly share their source and time, and so their status, unless that depends on the item itself.
    let shared: Status | undefined;
    for (let row = 0; row < statuses.length; row++) {
      if (shared && sources[row] === sources[row - 1] && lastSeen[row] === lastSeen[row - 1]) {
        statuses[row] = shared;
        continue;
      }
      let isOwn = false;
      statuses[row] = model.statusInSnapshots(String(sources[row]), Number(lastSeen[row]), () => {
        isOwn = true;
        return items.numbered([row + 1])[0];
      });
      shared = isOwn ? undefined : statuses[row];
    }
    for (const item of items.numbered(model.mayBeMissed(lastSeen)))
      statuses[item.number - 1] = model.statusOf(item);
    return statuses;
  }
}
