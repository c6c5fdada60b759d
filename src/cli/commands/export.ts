import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, extname, join, normalize } from 'node:path';
import { Writable } from 'node:stream';
import { Analytics } from '../../analytics/analytics.ts';
import { LAKE_FILE, LAKE_TABLES } from '../../analytics/lake.ts';
import { loadEngines } from '../../analytics/node-engines.ts';
import { LarderError } from '../../core/errors.ts';
import { EXPORT_FORMATS, sqlSchema } from '../../core/sql-schema.ts';
import { wasmOf } from '../built-app.ts';
import { type Given, type Outcome, UsageError } from '../command.ts';
import { withLarder } from '../open-larder.ts';
import { counted, type Terminal } from '../terminal.ts';

export async function run({ operands: [folder = ''], option, required, terminal }: Given): Promise<Outcome> {
  const [out, lake, table] = [option('out'), option('lake'), option('table')?.toLowerCase()];
  if (!out && !lake) throw new UsageError('It needs --out or --lake.');
  const format = out && EXPORT_FORMATS.find((name) => `.${name}` === extname(out).toLowerCase());
  if (out && required('table') && !format)
    throw new UsageError(`--out must end in .${EXPORT_FORMATS.join(', .')}.`);

  const files = await withLarder(folder, terminal, {}, async ({ store, collections }) => {
    const [collection, ...others] = collections(option('collection'));
    if (!collection) throw new LarderError('The folder has no collection.');
    if (others.length > 0)
      throw new UsageError(
        `It needs --collection: one of ${[collection, ...others].map(({ name }) => `"${name}"`).join(', ')}.`,
      );
    const tables: string[] = sqlSchema((await store.describeTables(collection.id)).columns).map(
      ({ name }) => name,
    );
    if (table && !tables.includes(table))
      throw new LarderError(`There is no table "${table}". There are ${tables.join(', ')}.`);

    terminal.progress('Starting DuckDB');
    const analytics = new Analytics(await loadEngines(wasmOf('duckdb-eh'), wasmOf('parquet_wasm')), store);
    const written: string[] = [];
    if (out && format) {
      terminal.progress(`Writing ${out}`);
      await save(out, await analytics.exportQuery(collection.id, `FROM ${table}`, format));
      written.push(out);
    }
    for (const one of !lake ? [] : table ? [table] : LAKE_TABLES)
      written.push(
        ...(await writeLake(analytics, collection.id, one, join(lake ?? '', table ? '' : one), terminal)),
      );
    return written;
  });
  return { data: { files }, text: `Wrote ${lake ? `${counted(files.length, 'file')} to ${lake}` : out}.` };
}

async function writeLake(
  analytics: Analytics,
  collectionId: string,
  table: string,
  root: string,
  terminal: Terminal,
): Promise<string[]> {
  const written = new Set<string>();
  await analytics.exportLake(collectionId, table, async (path, content) => {
    terminal.progress(`Writing ${table}: ${path}`);
    await save(join(root, path), content);
    written.add(join(root, path));
  });
  // A replay can empty a partition. Only files that are named as this command names its own are removed.
  for (const path of existsSync(root) ? await readdir(root, { recursive: true }) : []) {
    const file = join(root, path);
    const isOwn =
      /^source=[^/\\]+[/\\]month=[\d-]+$/.test(dirname(normalize(path))) && basename(path) === LAKE_FILE;
    if (!isOwn || written.has(file)) continue;
    await rm(file);
    await rmdir(dirname(file))
      .then(() => rmdir(dirname(dirname(file))))
      .catch(() => {});
  }
  return [...written];
}

/** Whole or not at all. Readers of a lake skip the draft, whose name starts with a dot. */
async function save(path: string, content: Blob): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  await mkdir(dirname(path), { recursive: true });
  await content.stream().pipeTo(Writable.toWeb(createWriteStream(draft)));
  await rename(draft, path);
}
