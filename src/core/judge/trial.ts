import type { ImportEdit } from '../journal/entries.ts';
import { pathOf } from '../name-words.ts';
import { prevailing } from '../propose/stats.ts';
import { placeOf } from '../recipe/file-place.ts';
import type { Asker } from './asker.ts';
import {
  type Candidate,
  contextOf,
  type FileSettings,
  type Group,
  type Offer,
  type OfferReader,
} from './candidate.ts';
import type { KnownFile, KnownFiles } from './known-files.ts';
import type { Comparison, PriceHistory } from './price-history.ts';

const OFFERS_LOOKED_UP = 400;

/** What the checks of one drop share. */
export interface CheckState {
  asker: Asker;
  files: KnownFiles;
  history: PriceHistory;
  now: number;
  /** How many due pages were listed for a scraper in the last day. */
  duePages: number;
  /** Changes to earlier files, of the collection or of the drop, by id. */
  edits: Map<string, ImportEdit>;
  /** New names for sources. */
  renames: Map<string, string>;
  /** Whether a source can get another name without breaking a link, a rule, a basket or a view. */
  canRename(source: string): boolean;
}

/** One file, read with the settings that it has so far and compared with the history. */
export class Trial {
  offers: Offer[] = [];
  comparison: Comparison = { items: 0, known: [], simultaneous: [] };
  readonly path: string;
  #lookups = OFFERS_LOOKED_UP;

  constructor(
    readonly file: Candidate,
    readonly group: Group,
    readonly reader: OfferReader,
    private readonly history: PriceHistory,
  ) {
    this.path = pathOf(file);
  }

  /** The source of most of its records. */
  get source(): string {
    const sources = this.offers.map(({ source }) => source);
    return prevailing(sources, 0.51) ?? sources[0] ?? placeOf(contextOf(this.file), this.group.recipe).source;
  }

  change(settings: FileSettings): void {
    Object.assign(this.file.settings, settings);
    this.read();
  }

  read(): void {
    this.offers = this.reader.offers(contextOf(this.file), this.file.records);
    this.comparison = this.compareAs();
  }

  /** As it would compare if all of its records were from a source. */
  compareAs(source?: string): Comparison {
    const offers = this.history.affordable(this.offers, this.#lookups);
    return this.history.compare(this.file, source ? offers.map((offer) => ({ ...offer, source })) : offers);
  }

  async readMore(): Promise<void> {
    if (this.#lookups === Infinity) return;
    this.#lookups = Infinity;
    this.file.records = await this.file.moreRecords();
    this.read();
  }

  /** The source of its records if none were set for it. Empty if only the fallback would give them one. */
  statedSource(): string {
    const context = { ...contextOf(this.file), source: undefined, fallbackSource: '' };
    const sources = this.reader.offers(context, this.file.records.slice(0, 20)).map(({ source }) => source);
    return prevailing(sources, 0.51) ?? sources.find(Boolean) ?? '';
  }

  asKnown(): KnownFile {
    const { file } = this;
    const isSourceSet = file.settings.source !== undefined;
    const ownSource = isSourceSet ? this.statedSource() || file.fallbackSource : this.source;
    return {
      ...file,
      answers: file.settings.answers,
      source: this.source,
      isSourceSet,
      ownSource,
      isStored: false,
    };
  }
}
