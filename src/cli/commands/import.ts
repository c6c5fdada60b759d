import { readFile } from 'node:fs/promises';
import { LarderError, messageOf } from '../../core/errors.ts';
import { sumTallies } from '../../core/history/report.ts';
import { nothingImported } from '../../core/intake.ts';
import { parseOptions } from '../../core/judge/options.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import { counted } from '../../core/wording.ts';
import type { FolderStore } from '../../store/api/node.ts';
import { attempted, type Given, type Outcome, UsageError } from '../command.ts';
import { filesAt } from '../node/named-files.ts';
import { withLarder } from '../open-larder.ts';
import { shown } from '../secrets.ts';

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
  const { folders, refused: unopened } = await filesAt(paths);
  if (folders.size === 0 && unopened.length > 0) throw nothingImported(unopened);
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
  const tableName = option('as-table');
  if (tableName !== undefined) {
    if (unopened.length > 0) throw nothingImported(unopened);
    const [file, another] = files;
    if (!file || another) throw new UsageError('--as-table takes one file.');
    const { decimal, ...forScrapes } = options;
    if (recipe || Object.values(forScrapes).some(Boolean))
      throw new UsageError(
        '--as-table goes only with --decimal and the options that say how a file is read.',
      );
    const kept = await withLarder(folder, terminal, { create: true, originals: files }, async ({ store }) => {
      await knownCollection(store, collection);
      return store.setLookup({ name: collection }, tableName, file, { ...choices, decimal });
    });
    const done = { added: 'is added to', replaced: 'is replaced in', unchanged: 'is unchanged in' }[
      kept.outcome
    ];
    const line = `The table ${kept.name} ${done} ${collection}: ${counted(kept.rowCount, 'row')}.`;
    return { data: kept, text: [line, ...kept.notes].join('\n') };
  }
  const report = await withLarder(folder, terminal, { create: true, originals: files }, async ({ store }) => {
    const known = await knownCollection(store, collection);
    const lastDue = known?.dueLists.at(-1);
    // A scraper that was given no pages writes an empty file.
    if (lastDue && !lastDue.list && files.every(({ size }) => size <= '[]\n'.length)) return undefined;
    return store
      .importFiles(collection, files, { ...options, ...choices, recipe, folders, caller: 'command' })
      .catch((error) => {
        for (const failure of unopened.map(describeRefusal)) terminal.warn(failure);
        throw error;
      });
  });
  const refused = [...unopened, ...(report?.refused ?? [])];
  const failures = refused.map(describeRefusal);
  if (!report)
    return {
      data: { ...sumTallies([]), files: [], refused },
      text: 'Nothing was due, so there is nothing to import.',
      failures,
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
  return { data: { ...report, refused }, text: lines.join('\n'), failures };
}

async function knownCollection(store: FolderStore, collection: string) {
  const known = (await store.readCollections()).find(({ name }) => name === collection.trim());
  // A misplaced webhook would stay in the journal, and be repeated by every later command.
  if (!known && shown(collection) !== collection)
    throw new UsageError(`--collection takes NAME, and not an address ("${shown(collection)}").`);
  return known;
}

const describeRefusal = ({ name, reason }: Refusal) => `${name} was left out. ${reason}`;

async function jsonAt(path: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new LarderError(`The recipe ${path} cannot be read: ${messageOf(error)}`);
  }
}
