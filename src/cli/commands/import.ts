import { openAsBlob } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { LarderError, messageOf } from '../../core/errors.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import type { Given, Outcome } from '../command.ts';
import { withLarder } from '../open-larder.ts';
import { counted } from '../terminal.ts';

export async function run({
  operands: [folder = '', ...paths],
  option,
  required,
  flag,
  terminal,
}: Given): Promise<Outcome> {
  const collection = required('collection');
  const recipePath = option('recipe');
  const recipe = recipePath === undefined ? undefined : parseRecipe(await jsonAt(recipePath));
  const files: File[] = [];
  for (const path of paths) for await (const file of filesAt(path, nameOf(path))) files.push(file);

  const options = { recipe, table: option('table'), newScrape: flag('new-scrape') || undefined };
  const report = await withLarder(folder, terminal, { create: true }, ({ store }) =>
    store.importFiles(collection, files, options),
  );
  const outcomes = (['new', 'changed', 'unchanged', 'repeated', 'rejected'] as const).map((name) =>
    counted(report[name], name, name),
  );
  const lines = [
    `Read ${counted(report.read, 'record')} from ${counted(report.files.length, 'file')} into ${collection}: ${outcomes.join(', ')}.`,
    ...(report.problems > 0
      ? [`${counted(report.problems, 'problem')}: see larder export --table problems.`]
      : []),
    ...report.notes,
  ];
  const failures = report.refused.map(({ name, reason }) => `${name} was left out. ${reason}`);
  return { data: report, text: lines.join('\n'), failures };
}

/** A file keeps the folder that it is in where that is a date, since that is then the date of its scrape. */
function nameOf(path: string): string {
  const parent = basename(resolve(path, '..'));
  const isDate = /^\d{4}-?\d\d-?\d\d([T_ -][\d:._-]+Z?)?$/.test(parent);
  return `${isDate ? `${parent}/` : ''}${basename(resolve(path))}`;
}

/** Named as they would be if they were dropped on the app. */
async function* filesAt(path: string, name: string): AsyncGenerator<File> {
  const found = await stat(path).catch((error) => {
    throw new LarderError(error.code === 'ENOENT' ? `There is no file ${path}.` : messageOf(error));
  });
  if (!found.isDirectory()) {
    // A pipe can be read only once.
    const content = found.isFile() ? await openAsBlob(path) : new Uint8Array(await readFile(path));
    return yield new File([content], name, { lastModified: Math.floor(found.mtimeMs) });
  }
  for (const child of await readdir(path))
    if (!child.startsWith('.')) yield* filesAt(join(path, child), `${name}/${child}`);
}

async function jsonAt(path: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new LarderError(`The recipe ${path} cannot be read: ${messageOf(error)}`);
  }
}
