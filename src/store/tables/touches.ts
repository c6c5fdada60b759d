const REMEMBERED_WRITES = 16;
const MAX_ITEMS_PER_WRITE = 100_000;

/** An item whose history, or a verdict on any of its prices, may have changed. */
export const WHOLE = -Infinity;

/** By item number: WHOLE, or else the time after which the item only gained sightings with nothing new. */
export type Touches = Map<number, number>;

/** What the latest writes did to which items, so that a copy of the tables need not be made afresh. */
export class TouchLog {
  #writes: { from: string; touches: Touches }[] = [];

  begin(from: string): void {
    this.#writes = [...this.#writes.slice(1 - REMEMBERED_WRITES), { from, touches: new Map() }];
  }

  touch(item: number, after: number): void {
    const touches = this.#writes.at(-1)?.touches;
    if (touches) add(touches, item, after);
    if (touches && touches.size > MAX_ITEMS_PER_WRITE) this.#writes = [];
  }

  /** Undefined if that revision is too long ago. A write that was rolled back only adds needless touches. */
  since(revision: string): Touches | undefined {
    const first = this.#writes.findIndex(({ from }) => from === revision);
    if (first === -1) return undefined;
    const merged: Touches = new Map();
    for (const { touches } of this.#writes.slice(first))
      for (const [item, after] of touches) add(merged, item, after);
    return merged;
  }
}

const add = (touches: Touches, item: number, after: number) =>
  touches.set(item, Math.min(after, touches.get(item) ?? after));
