import type { Databases } from '../platform/databases.ts';
import type { Holders } from '../platform/holders.ts';
import type { Settings } from '../platform/settings.ts';
import type { Storages } from './storages.ts';

export const STORAGES_DATABASE = 'storages';

const ANNOUNCE_AFTER_MS = 400;

/** Opens the storages when they are first needed, since most visits need neither their code nor their database. */
export class LazyStorages {
  #opening: Promise<Storages> | undefined;
  #announcement: ReturnType<typeof setTimeout> | undefined;
  #changedAt = 0;

  constructor(
    private readonly databases: Databases,
    private readonly holders: Holders,
    private readonly settings: Settings,
    private readonly announceChange: () => void,
  ) {}

  open(): Promise<Storages> {
    this.#opening ??= this.#open().catch((error) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  async openIfAny(): Promise<Storages | undefined> {
    return this.databases.list().includes(STORAGES_DATABASE) ? this.open() : undefined;
  }

  /** When a storage that belongs in a backup last changed, or 0. */
  async changedAt(): Promise<number> {
    return this.#changedAt || ((await this.settings.get('storagesChangedAt')) ?? 0);
  }

  async #open(): Promise<Storages> {
    const { Storages } = await import('./storages.ts');
    const database = await this.databases.open(STORAGES_DATABASE);
    try {
      return await Storages.open(database, this.holders, ({ scope, count }) =>
        this.#noteChange(scope === 'named' || (scope === 'run' && count > 0)),
      );
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /** A crawl makes thousands of changes a second, and the screens need to hear of only a few. */
  #noteChange(isBackedUp: boolean): void {
    if (isBackedUp) this.#changedAt = Math.max(Date.now(), this.#changedAt + 0.001);
    this.#announcement ??= setTimeout(async () => {
      this.#announcement = undefined;
      await this.settings.update('storagesChangedAt', (old) => this.#changedAt || old).catch(console.warn);
      this.announceChange();
    }, ANNOUNCE_AFTER_MS);
  }
}
