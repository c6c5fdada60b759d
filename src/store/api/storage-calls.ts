import { blobOf } from '../../core/formats/bytes.ts';
import { BYTE_ORDER_MARK } from '../../core/formats/csv-writer.ts';
import { parseExactly } from '../../core/storages/exact-json.ts';
import { csvOf } from '../../core/storages/records.ts';
import type { StorageChoice, StorageInfo, StorageKind, StoredValue } from '../../core/storages/storage.ts';
import { defaultsAmong } from '../storages/crawlee-defaults.ts';
import { withItsTime } from '../storages/datasets.ts';
import type { Storages } from '../storages/storages.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<StoreParts, 'jobs'>;

/** The calls on Crawlee's storages. Queue calls also return the queue's counts, which Crawlee exposes synchronously. */
export function storageCalls(deps: Deps, storages: Storages) {
  const { catalogue, datasets, values, queues } = storages;
  const info = (id: string): StorageInfo => catalogue.get(id);
  const counted = <Result>(id: string, result: Result) => ({ result, info: info(id) });
  const jsonl = (id: string, spell: typeof withItsTime) =>
    blobOf(mapped(datasets.chunks(id), (records) => records.map((record) => `${spell(record)}\n`).join('')));
  const exported = (ids?: string[]) => ids?.map((id) => catalogue.get(id)) ?? catalogue.list('named', 'run');

  return {
    list(): StorageInfo[] {
      values.expire();
      return catalogue.list('named', 'run', 'app');
    },
    open: (kind: StorageKind, choice: StorageChoice): StorageInfo => catalogue.open(kind, choice),
    info(id: string) {
      values.expire();
      return info(id);
    },
    purge: (id: string) => counted(id, catalogue.purge(id)),
    drop: (id: string) => catalogue.drop(id),
    startRun: () => storages.startRun(),

    push(id: string, lines: string[], ticket: string) {
      const pushedAt = Date.now();
      datasets.push(
        id,
        lines.map((line) => ({ line, pushedAt })),
        ticket,
      );
    },
    read(id: string, offset: number, limit: number, fromTheEnd?: boolean) {
      const { records, total } = datasets.read(id, offset, limit, fromTheEnd);
      return { lines: records.map(({ line }) => line), total };
    },
    async exportDataset(id: string, format: 'csv' | 'jsonl'): Promise<Blob> {
      if (format === 'jsonl') return jsonl(id, ({ line }) => line);
      function* records() {
        for (const chunk of datasets.chunks(id)) for (const { line } of chunk) yield parseExactly(line);
      }
      return new Blob([BYTE_ORDER_MARK, ...csvOf(records)]);
    },
    /** A dataset as a JSONL file to import. A dataset only grows, so a later import reads just the new lines. */
    async datasetFile(id: string): Promise<File> {
      const { name, modifiedAt } = info(id);
      return new File([await jsonl(id, withItsTime)], `${name}.jsonl`, { lastModified: modifiedAt });
    },

    getValue: (id: string, key: string) => values.get(id, key),
    hasValue: (id: string, key: string) => values.has(id, key),
    setValue: (id: string, key: string, value: StoredValue | null) => values.set(id, key, value),
    listKeys: (id: string, prefix?: string, offset?: number, limit?: number) =>
      values.keys(id, prefix, offset, limit),

    addRequests: (id: string, requests: unknown[], forefront?: boolean) =>
      counted(id, queues.add(id, requests, forefront)),
    getRequest: (id: string, requestId: string) => queues.get(id, requestId),
    takeRequest(id: string, holder: string, ticket: string) {
      storages.watch(holder);
      return counted(id, queues.take(id, holder, ticket));
    },
    settleRequest: (id: string, request: unknown, to: 'handled' | 'front' | 'back') =>
      counted(id, queues.settle(id, request, to)),
    isEmpty: (id: string) => counted(id, queues.isEmpty(id)),
    listRequests: (id: string, offset: number, limit: number) => queues.list(id, offset, limit),

    importCrawlee: (files: File[]) =>
      deps.jobs.run({ title: "Importing Crawlee's storages", cancellable: true }, async (job) =>
        (await import('../storages/crawlee-import.ts')).importCrawlee(storages, files, job),
      ),
    /** The URLs as a zipped request queue, which is not kept in the store. */
    exportUrls: (name: string, urls: string[]) =>
      deps.jobs.run({ title: 'Exporting for Crawlee', cancellable: true }, async (job) => {
        const { id } = catalogue.create({ kind: 'queue', scope: 'incoming', name });
        try {
          queues.add(id, urls);
          return await (await import('../storages/crawlee-export.ts')).exportCrawlee(
            storages,
            { chosen: [info(id)], defaults: [] },
            job,
          );
        } finally {
          catalogue.drop(id);
        }
      }),
    /** Those that `exportCrawlee` would write as Crawlee's default storages. */
    exportedDefaults: (ids?: string[], defaultName?: string): StorageInfo[] =>
      defaultsAmong(exported(ids), defaultName),
    /** Exports a `storage/` folder, `into` another or else as a zip. By default it has all storages but Larder's own. */
    exportCrawlee: (
      ids?: string[],
      { into, defaultName }: { into?: FileSystemDirectoryHandle; defaultName?: string } = {},
    ) =>
      deps.jobs.run({ title: 'Exporting for Crawlee', cancellable: true }, async (job) => {
        const chosen = exported(ids);
        const defaults = defaultsAmong(chosen, defaultName);
        return (await import('../storages/crawlee-export.ts')).exportCrawlee(
          storages,
          { chosen, defaults, into },
          job,
        );
      }),
  };
}

export type StorageCalls = ReturnType<typeof storageCalls>;

function* mapped<From, To>(items: Iterable<From>, map: (item: From) => To): Generator<To> {
  for (const item of items) yield map(item);
}
