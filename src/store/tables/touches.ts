import type { Standing } from '../../core/history/standing.ts';

const REMEMBERED_TOUCHES = 200_000;

/** What writes did to an item: `whole` where they may have altered its past, else they only added to it. */
export type Touch = 'whole' | { before: Standing; changed: boolean };

/** By item number. */
export type Touches = Map<number, Touch>;

/** What the latest writes did to which items, so that a copy of the tables need not be made afresh. */
export class TouchLog {
  readonly #writes: { from: string; touches: Touches }[] = [];
  #count = 0;

  begin(from: string): void {
    this.#writes.push({ from, touches: new Map() });
  }

  touch(item: number, touch: Touch): void {
    const touches = this.#writes.at(-1)?.touches;
    if (!touches) return;
    this.#count += Number(!touches.has(item));
    add(touches, item, touch);
    while (this.#count > REMEMBERED_TOUCHES) this.#count -= this.#writes.shift()?.touches.size ?? 0;
  }

  /** Undefined if that revision is too long ago. A write that was rolled back only adds needless touches. */
  since(revision: string): Touches | undefined {
    const first = this.#writes.findIndex(({ from }) => from === revision);
    if (first === -1) return undefined;
    const merged: Touches = new Map();
    for (const { touches } of this.#writes.slice(first))
      for (const [item, touch] of touches) add(merged, item, touch);
    return merged;
  }
}

function add(touches: Touches, item: number, touch: Touch): void {
  const earlier = touches.get(item) ?? touch;
  const isWhole = earlier === 'whole' || touch === 'whole';
  touches.set(
    item,
    isWhole ? 'whole' : { before: earlier.before, changed: earlier.changed || touch.changed },
  );
}
