import { readFile } from 'node:fs/promises';
import { LarderError, messageOf } from '../../core/errors.ts';
import { sumTallies } from '../../core/history/report.ts';
import { parseOptions } from '../../core/judge/options.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import { counted } from '../../core/wording.ts';
import { attempted, type Given, type Outcome } from '../command.ts';
import { filesAt } from '../node/named-files.ts';
import { withLarder } from '../open-larder.ts';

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
  const folders = await filesAt(paths);
  const count = (name: string) => (option(name) === undefined ? undefined : Number(option(name)));
  const given = {
    source: option('source'),
    time: option('time'),
    newScrape: flag('new-scrape') || undefined,
    correction: flag('correction'),
    scale: count('scale'),
    dateFrom: option('date-from'),
    dateOrder: option('date-order'),
    decimal: option('decimal'),
    price: option('price'),
    key: option('key'),
    accept: flag('accept'),
    table: option('table'),
    encoding: option('encoding'),
    separator: option('separator')?.replace(/^(?:\\t|tab)$/, '\t'),
    headerLine: count('header-line'),
    recordsPath: option('records-path'),
  };
  const { options, choices } = attempted(() => parseOptions(given));
  const files = [...folders.keys()];
  const report = await withLarder(folder, terminal, { create: true }, async ({ store }) => {
    const known = (await store.readCollections()).find(({ name }) => name === collection.trim());
    const lastDue = known?.dueLists.at(-1);
    // A scraper that was given no pages writes an empty file.
    if (lastDue && !lastDue.list && files.every(({ size }) => size <= '[]\n'.length)) return undefined;
    return store.importFiles(collection, files, {
      ...options,
      ...choices,
      recipe,
      folders,
      caller: 'command',
    });
  });
  if (!report)
    return {
      data: { ...sumTallies([]), files: [] },
      text: 'Nothing was due, so there is nothing to import.',
    };
  const outcomes = (['new', 'changed', 'unchanged', 'repeated', 'rejected'] as const).map((name) =>
    counted(report[name], name, name),
  );
  const lines = [
    `Read ${counted(report.read, 'record')} from ${counted(report.files.length, 'file')} into ${collection}: ${outcomes.join(', ')}.`,
    ...(report.problems > 0
      ? [`${counted(report.problems, 'problem')}: see larder export --table problems.`]
      : []),
    ...(report.suspect > 0
      ? [`${counted(report.suspect, 'price is', 'prices are')} suspect: see the app's Problems screen.`]
      : []),
    ...report.notes,
  ];
  const failures = report.refused.map(({ name, reason }) => `${name} was left out. ${reason}`);
  return { data: report, text: lines.join('\n'), failures };
}

async function jsonAt(path: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new LarderError(`The recipe ${path} cannot be read: ${messageOf(error)}`);
  }
}
