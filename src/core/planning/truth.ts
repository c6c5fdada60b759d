/** The items that were seen on a UTC day. An item has the same version on two days if its values were equal. */
export interface DaySeen {
  day: number;
  items: number[];
  versions: number[];
}

/** What every item showed on every day that it was seen. */
export class Truth {
  /** Each item's source, by the item's number. */
  readonly sources: string[] = [];
  readonly #days = new Map<number, DaySeen>();

  add(source: string, valueByDay: ReadonlyMap<number, unknown>): void {
    const item = this.sources.push(source) - 1;
    const versions = new Map<unknown, number>();
    for (const [day, value] of valueByDay) {
      const version = versions.get(value) ?? versions.size;
      versions.set(value, version);
      const seen = this.#days.get(day) ?? { day, items: [], versions: [] };
      this.#days.set(day, seen);
      seen.items.push(item);
      seen.versions.push(version);
    }
  }

  /** In order. */
  days(): DaySeen[] {
    return [...this.#days.values()].sort((a, b) => a.day - b.day);
  }
}
