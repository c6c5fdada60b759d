import { extname, join } from 'node:path';
import { Analytics } from '../../analytics/analytics.ts';
import { LAKE_TABLES } from '../../analytics/lake.ts';
import { loadEngines } from '../../analytics/node-engines.ts';
import { LarderError } from '../../core/errors.ts';
import { exportSql } from '../../core/items/export-sql.ts';
import { EXPORT_FORMATS } from '../../core/sql/results.ts';
import { sqlSchema } from '../../core/sql/schema.ts';
import { counted } from '../../core/wording.ts';
import { wasmOf } from '../built-app.ts';
import { onlyCollection, usableView } from '../choose.ts';
import { type Given, type Outcome, UsageError } from '../command.ts';
import { writeLake } from '../lake/write-lake.ts';
import { save } from '../node/save.ts';
import { withLarder } from '../open-larder.ts';

export async function run({ operands: [folder = ''], option, flag, terminal }: Given): Promise<Outcome> {
  const [out, lake, table] = [option('out'), option('lake'), option('table')?.toLowerCase()];
  const viewName = option('view');
  if (viewName !== undefined && (table || lake))
    throw new UsageError('--view goes with neither --table nor --lake.');
  if (!out && !lake) throw new UsageError('It needs --out or --lake.');
  const format = out && EXPORT_FORMATS.find((name) => `.${name}` === extname(out).toLowerCase());
  if (out && !table && viewName === undefined) throw new UsageError('It needs --table or --view.');
  if (out && !format) throw new UsageError(`--out must end in .${EXPORT_FORMATS.join(', .')}.`);

  const notes: string[] = [];
  const files = await withLarder(folder, terminal, { onlyReads: true }, async ({ store, collections }) => {
    const collection = onlyCollection(await collections(option('collection')));
    const { columns } = await store.describeTables(collection.id);
    const tables: string[] = sqlSchema(columns).map(({ name }) => name);
    const view =
      viewName === undefined ? undefined : usableView(viewName, [...collection.views.values()], columns);
    tables.push(...collection.lookups.keys());
    if (table && !tables.includes(table))
      throw new LarderError(`There is no table "${table}". There are ${tables.join(', ')}.`);

    terminal.progress('Starting DuckDB');
    const analytics = new Analytics(await loadEngines(wasmOf('duckdb-eh'), wasmOf('parquet_wasm')), store);
    const written: string[] = [];
    if (out && format) {
      terminal.progress(`Writing ${out}`);
      const { id } = collection;
      if (view) {
        const numbers = await store.findItems(id, {
          ...view.filter,
          sort: view.sort,
          descending: view.descending,
        });
        const shown = flag('all-columns') ? undefined : view.columns;
        await save(
          out,
          await (shown
            ? analytics.exportQuery(id, exportSql(numbers, shown, columns), format)
            : analytics.exportItems(id, numbers, format)),
        );
      } else await save(out, await analytics.exportQuery(id, `FROM ${table}`, format));
      written.push(out);
    }
    if (!lake) return written;
    const hasItem = await store.itemFinderFor(collection.id);
    const journal = await store.readJournal();
    for (const one of table ? [table] : LAKE_TABLES) {
      terminal.progress(`Writing ${one} to ${lake}`);
      const root = table ? lake : join(lake, one);
      const result = await analytics.exportLake(collection.id, one, (files) =>
        writeLake(root, { collection, journal, files, hasItem }),
      );
      written.push(...result.files);
      notes.push(...result.notes);
    }
    return written;
  });
  return {
    data: { files, notes },
    text: [`Wrote ${lake ? counted(files.length, 'file') : out}.`, ...notes].join('\n'),
  };
}
