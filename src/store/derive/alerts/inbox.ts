import type { Collection } from '../../../core/journal/collection.ts';
import { batchOf, partsOf } from '../../../core/journal/parts.ts';
import type { AlertView, StoreEvent } from '../../../core/views.ts';
import type { Journal } from '../../log/journal.ts';
import type { Jobs } from '../../platform/jobs.ts';
import type { Settings } from '../../platform/settings.ts';
import { alertInputsOf, alertsIn, countsByBatch } from '../../tables/alerts.ts';
import type { CollectionDatabases } from '../../tables/collection-databases.ts';
import type { ReadModels } from '../../tables/read-models.ts';
import type { Inputs } from './refresh.ts';

interface Deps {
  settings: Settings;
  jobs: Jobs;
  journal: Journal;
  collectionDatabases: CollectionDatabases;
  readModels: ReadModels;
  announceChange(): void;
}

const NAMED_IN_A_NOTIFICATION = 3;

/**
 * Alerts are derived, so what has been read or announced is remembered by batch of files. A replay can then
 * correct every alert without making any of them new again.
 */
export class Inbox {
  #isQueued = false;
  #refreshed = Promise.resolve();

  constructor(
    private readonly deps: Deps,
    private readonly onEvent?: (event: StoreEvent) => void,
  ) {}

  /** Brings the alerts up to date, once running jobs are done. */
  refresh(): Promise<void> {
    if (this.#isQueued) return this.#refreshed;
    this.#isQueued = true;
    this.#refreshed = this.deps.jobs.between(async () => {
      this.#isQueued = false;
      for (const id of this.deps.journal.collections.keys()) await this.#refresh(id);
    });
    return this.#refreshed;
  }

  /** The number of alerts in each batch that has some unread. */
  async unread(collectionId: string): Promise<Map<string, number>> {
    const announced = (await this.deps.settings.get('announced'))?.[collectionId] ?? {};
    const read = this.deps.journal.collections.get(collectionId)?.readBatches;
    const tables = this.deps.collectionDatabases.get(collectionId);
    const counts = tables && read ? [...countsByBatch(tables)] : [];
    return new Map(counts.filter(([batch]) => !read?.has(batch) && announced[batch] !== false));
  }

  async list(collectionId: string, onlyUnread: boolean, start: number, count: number) {
    await this.refresh();
    const unread = await this.unread(collectionId);
    const tables = this.deps.collectionDatabases.tablesOf(collectionId);
    const counts = onlyUnread ? unread : countsByBatch(tables);
    const rows = alertsIn(tables, counts.keys(), start, count).map(
      ({ alert, batch }): AlertView => ({ ...alert, unread: unread.has(batch) }),
    );
    return { total: sum(counts), unreadBatches: [...unread.keys()], rows };
  }

  #keysOf({ id, rules, matchesKey, ownSource }: Collection): [settings: string, rivals: string | undefined] {
    const all = [...rules.values()];
    const hasRivals = all.some(({ trigger }) => trigger.kind === 'undercut');
    return [
      this.deps.readModels.settingsKeyOf(id) + JSON.stringify(all),
      hasRivals ? `${matchesKey} ${ownSource}` : undefined,
    ];
  }

  async #refresh(id: string): Promise<void> {
    const { deps } = this;
    const [collection, tables] = [deps.journal.collections.get(id), deps.collectionDatabases.get(id)];
    if (!collection || !tables) return;
    const inputs: Inputs | undefined = alertInputsOf(tables);
    const [settings, rivals] = this.#keysOf(collection);
    if (inputs?.revision === tables.revision && inputs.settings === settings && inputs.rivals === rivals)
      return;
    const { refreshAlerts } = await import('./refresh.ts');
    // The collection may have changed while these loaded.
    const model = await deps.readModels.of(id);
    await refreshAlerts(model, ...this.#keysOf(model.collection));

    const counts = countsByBatch(tables);
    const announced = (await deps.settings.get('announced'))?.[id] ?? {};
    const batches = [...tables.imports.flatMap(partsOf).map(batchOf), ...counts.keys()];
    const fresh = [...new Set(batches)].filter((batch) => !(batch in announced));
    for (const batch of fresh) announced[batch] = counts.has(batch);
    await deps.settings.update('announced', (all) => ({ ...all, [id]: announced }));
    deps.announceChange();

    const news = new Map([...(await this.unread(id))].filter(([batch]) => fresh.includes(batch)));
    if (news.size === 0) return;
    const first = alertsIn(tables, news.keys(), 0, NAMED_IN_A_NOTIFICATION).map(({ alert }) => alert);
    const { name } = collection;
    this.onEvent?.({
      type: 'alerts',
      collectionId: id,
      name,
      count: sum(news),
      first,
      tag: fresh.at(-1) ?? '',
    });
  }
}

export const sum = (counts: Map<string, number>) =>
  [...counts.values()].reduce((total, count) => total + count, 0);
