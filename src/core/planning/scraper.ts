import { DAY } from '../days.ts';
import { OBSERVATIONS_KEPT, type PageFacts } from './facts.ts';
import type { DaySeen } from './truth.ts';

/** All that a policy may know of an item. */
interface Page extends PageFacts {
  item: number;
}

/** A simulated scraper that steps through recorded days, and learns about an item only by fetching it. */
export class Scraper {
  readonly pages: Page[] = [];
  fetches = 0;
  changes = 0;
  wrongDays = 0;
  readonly #pageOf: Page[] = [];
  readonly #believed: Int32Array;
  readonly #actual: Int32Array;
  #today: DaySeen = { day: 0, items: [], versions: [] };

  constructor(private readonly sources: readonly string[]) {
    this.#believed = new Int32Array(sources.length);
    this.#actual = new Int32Array(sources.length);
  }

  /** New items are seen for free, and so is every item during the warm-up. */
  begin(today: DaySeen, isWarmup: boolean): void {
    for (const page of this.pages) page.isAvailable = false;
    this.#today = today;
    today.items.forEach((item, index) => {
      this.#actual[item] = today.versions[index] ?? 0;
      const page = this.#pageOf[item] ?? this.#add(item);
      if (isWarmup || page.observations.length === 0) this.#look(page);
      else page.isAvailable = true;
    });
  }

  /** The pages that can be fetched today. */
  oldestFirst(): Page[] {
    const lastSeen = ({ observations }: Page) => observations.at(-1)?.time ?? 0;
    return this.pages.filter(({ isAvailable }) => isAvailable).sort((a, b) => lastSeen(a) - lastSeen(b));
  }

  fetch(pages: readonly Page[]): void {
    this.fetches += pages.length;
    for (const page of pages) if (this.#look(page)) this.changes++;
  }

  end(): void {
    for (const item of this.#today.items) if (this.#believed[item] !== this.#actual[item]) this.wrongDays++;
  }

  #add(item: number): Page {
    const page = { item, source: this.sources[item] ?? '', observations: [], weight: 1, isAvailable: false };
    this.pages.push(page);
    this.#pageOf[item] = page;
    return page;
  }

  /** Returns whether it had changed. */
  #look(page: Page): boolean {
    const { item, observations } = page;
    const isFirst = observations.length === 0;
    const changed = !isFirst && this.#believed[item] !== this.#actual[item];
    observations.push({ time: this.#today.day * DAY, changed, isFirst });
    if (observations.length > OBSERVATIONS_KEPT) observations.shift();
    this.#believed[item] = this.#actual[item] ?? 0;
    page.isAvailable = false;
    return changed;
  }
}
