import { LarderError } from '../../../core/errors.ts';
import { unpack } from '../../../core/formats/archive.ts';
import type { FormatChoices } from '../../../core/formats/format.ts';
import { parseOptions } from '../../../core/judge/options.ts';
import { guessColumns } from '../../../core/lookups/guess-columns.ts';
import { notesOn } from '../../../core/lookups/notes.ts';
import { readRows, refuseLarge } from '../../../core/lookups/read-rows.ts';
import type { StoredLookup } from '../../../core/lookups/schema.ts';
import type { LookupOptions } from '../../../core/lookups/table.ts';
import { entriesOf, tablesIn } from '../../log/record-files.ts';
import type { Databases } from '../../platform/databases.ts';
import type { CollectionDatabases } from '../../tables/collection-databases.ts';
import { formatFor } from '../open-file.ts';

interface Deps {
  databases: Databases;
  collectionDatabases: CollectionDatabases;
}

interface Setting {
  name: string;
  /** The version that the file is to replace, whose settings hold where none is given. */
  earlier: StoredLookup | undefined;
  currency: string | null;
}

/** Reads a whole file as a table of the user's own, and decides how it is to be read from then on. */
export async function inspectLookup(deps: Deps, given: File, options: LookupOptions, setting: Setting) {
  if (!(given instanceof File)) throw new LarderError('A table is made of one File.');
  const { options: answers, choices } = parseOptions(options);
  try {
    refuseLarge(given);
    const [file, another] = await unpack(given);
    if (!file || another) throw new LarderError('A table is made of one file. Unzip it, and choose one.');
    refuseLarge(file);
    return await inspect(deps, file, { ...choices, decimal: answers.decimal }, setting);
  } catch (error) {
    throw error instanceof LarderError
      ? new LarderError(`${given.name} cannot be a table. ${error.message}`)
      : error;
  }
}

async function inspect(deps: Deps, file: File, options: LookupOptions, { name, earlier, currency }: Setting) {
  const { table: wanted, decimal, encoding, separator, headerLine, recordsPath } = options;
  const tables = await tablesIn(deps.databases, file);
  const usual = tables.find((one) => one === earlier?.table) ?? tables[0];
  const table = usual && (wanted ?? usual);
  const chosen = Object.entries({ encoding, separator, headerLine, recordsPath }).filter(
    ([, value]) => value !== undefined,
  );
  const choices: FormatChoices | undefined =
    chosen.length > 0 ? Object.fromEntries(chosen) : earlier?.choices;
  const {
    format: guess,
    recordsPaths = [],
    encodingDoubt,
  } = await formatFor(deps, file, table, choices, encoding);
  // A database's table is taken alone, with no table of past prices joined to it.
  const format = guess?.kind === 'sqlite' ? { kind: guess.kind } : guess;
  const { keys, rows, skipped } = await readRows(entriesOf(deps.databases, file, { table, format }));
  if (rows.length === 0 || keys.length === 0) throw new LarderError('It holds no records.');

  const clues = { separator: guess?.separator, currency, decimal };
  const fresh = guessColumns(keys, rows, clues);
  const answered = earlier?.columns.find((column) => column.decimal)?.decimal;
  const { columns, ambiguous } =
    fresh.ambiguous && answered ? guessColumns(keys, rows, { ...clues, decimal: answered }) : fresh;
  const { name: fileName, size } = file;
  const notes = [
    ...(encodingDoubt ? ['Its text may be in another encoding than Windows-1252. Check its letters.'] : []),
    ...notesOn({ name, columns, rows }, skipped),
  ];
  const lookup = { name, fileName, size, table, format, choices, columns, rowCount: rows.length };
  return { file, lookup, rows, tables, recordsPaths, ambiguous, notes };
}
