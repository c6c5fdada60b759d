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
  mayBeMissed(lastSeen: () => readonly Value[]): number[];
  statusOf(item: StoredItem): Status;
  statusInSnapshots(source: string, lastSeen: number, readItem: () => StoredItem | undefined): Status;
}

/** One revision of the listing, in memory as far as it has been needed. `find-items.ts` searches it. */
export class Finder {
  readonly itemCount: number;
  readonly blockCount: number;
  readonly #blocks = new Map<string, Block[]>();
  #statusBlocks: (Status | Status[])[] | undefined;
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
    if (name !== 'status') return this.#joined((index) => cellsOf(this.block(name, index)));
    this.#statuses ??= this.#joined((index) => this.#eachStatus(this.statusesIn(index)));
    return this.#statuses;
  }

  #joined<Cell>(cellsIn: (index: number) => Cell[]): Cell[] {
    const all = ([] as Cell[]).concat(
      ...Array.from({ length: this.blockCount }, (_, index) => cellsIn(index)),
    );
    all.length = this.itemCount;
    return all;
  }

  /** The status of every item in a block, or of each if they may differ. */
  statusesIn(index: number): Status | Status[] {
    this.#statusBlocks ??= this.#findStatuses();
    return this.#statusBlocks[index] ?? [];
  }

  #eachStatus(statuses: Status | Status[]): Status[] {
    return typeof statuses === 'string' ? new Array(ITEMS_PER_BLOCK).fill(statuses) : statuses;
  }

  #findStatuses(): (Status | Status[])[] {
    const { model } = this;
    const blocks = Array.from({ length: this.blockCount }, (_, index) => this.#statusesInSnapshots(index));
    for (const item of model.tables.items.numbered(model.mayBeMissed(() => this.column('last_seen')))) {
      const index = Math.floor((item.number - 1) / ITEMS_PER_BLOCK);
      blocks[index] = this.#eachStatus(blocks[index] ?? []);
      blocks[index][(item.number - 1) % ITEMS_PER_BLOCK] = model.statusOf(item);
    }
    return blocks;
  }

  /** Neighbours mostly share their source and time, and so their status, unless that depends on the item itself. */
  #statusesInSnapshots(index: number): Status | Status[] {
    const { model } = this;
    const first = index * ITEMS_PER_BLOCK;
    let isOwn = false;
    function statusAt(place: number, source: Value | undefined, lastSeen: Value | undefined): Status {
      isOwn = false;
      return model.statusInSnapshots(String(source), Number(lastSeen), () => {
        isOwn = true;
        return model.tables.items.numbered([first + place + 1])[0];
      });
    }
    const [sourceBlock, timeBlock] = [this.block('source', index), this.block('last_seen', index)];
    if (isUniform(sourceBlock) && isUniform(timeBlock)) {
      const status = statusAt(0, sourceBlock.values[0], timeBlock.values[0]);
      if (!isOwn) return status;
    }
    const [sources, times] = [cellsOf(sourceBlock), cellsOf(timeBlock)];
    const statuses: Status[] = [];
    for (let place = 0; place < Math.min(ITEMS_PER_BLOCK, this.itemCount - first); place++) {
      const isLikeLast = !isOwn && sources[place] === sources[place - 1] && times[place] === times[place - 1];
      statuses.push((isLikeLast && statuses[place - 1]) || statusAt(place, sources[place], times[place]));
    }
    return statuses;
  }
}

const isUniform = (block: Block): block is Block & { values: Value[] } =>
  'codes' in block && block.values.length === 1;
