import * as z from 'zod/mini';
import { ruleSchema } from '../alerts/rule.ts';
import { basketSchema } from '../comparison/basket.ts';
import { fetcherSchema } from '../fetching/fetcher.ts';
import { type FileFormat, fileFormatSchema, formatChoicesSchema } from '../formats/format.ts';
import { shapeSchema } from '../formats/shapes/shape.ts';
import { savedViewSchema } from '../items/filter.ts';
import { storedLookupSchema } from '../lookups/schema.ts';
import { verdictSchema } from '../matching/decisions.ts';
import { recipeSchema } from '../recipe/schema.ts';
import { arrangementSchema } from '../report/arrangement.ts';
import { siteRuleSchema } from '../web/site-rules/rule.ts';

// Entries come from backups and shared folders too, and ids and hashes become file names.
const id = z.string().check(z.regex(/^[\w-]{1,64}$/));
const count = z.int().check(z.gte(0));
const itemPairs = z.array(z.tuple([id, id]));
const sha256 = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const currency = z.string().check(z.regex(/^[A-Z]{3}$/));

/** The decimal places that the amounts of a money field have lost, by the field's name. */
const shiftsSchema = z.record(z.string(), z.int().check(z.gte(1), z.lte(4)));

const answersSchema = z.record(z.string(), z.string());

/** A raw file, the modification time of the file that it came from, and what was decided about it on import. */
const partSchema = z.object({
  id,
  sha256,
  size: count,
  modified: z.number(),
  /** Shared by the files that came in together. */
  batch: z.optional(id),
  /** The date of its records that have none, or null for the modification time. Format 1 left it to the name. */
  date: z.optional(z.nullable(z.object({ text: z.string(), from: z.enum(['name', 'title']) }))),
  /** A record that is dated later than this is rejected. */
  latest: z.optional(z.number()),
  shifts: z.optional(shiftsSchema),
  /** The answers that were given about it, by kind of question. They hold for the scraper's later files too. */
  answers: z.optional(answersSchema),
});

/** What was appended to a log since it was last imported. */
const tailSchema = z.extend(partSchema, {
  /** The id of the import or tail that it follows. */
  parent: id,
  /** The last line that was whole before it. */
  afterLine: count,
  /** It finishes a line that was half written, so that line has to be read again. */
  finishesLine: z.boolean(),
});

/** One import of a raw file. */
const importSchema = z.extend(partSchema, {
  name: z.string(),
  recipeId: id,
  fallbackSource: z.string(),
  /** The folder that it was in, where its name does not say. */
  folder: z.optional(z.string()),
  /** The source and the time of all of its records, whatever they say themselves. */
  source: z.optional(z.string()),
  time: z.optional(z.string()),
  /** It replaces what other files say of the same time. Of several corrections, the highest counts. */
  correction: z.optional(count),
  /** The table or sheet to read, in a file that has several. */
  table: z.optional(z.string()),
  /** How its bytes become records. Format 1 stored none. */
  format: z.optional(fileFormatSchema),
  shape: z.optional(shapeSchema),
  /** The parts of the format that the user chose. They hold for later files of the same name. */
  choices: z.optional(formatChoicesSchema),
  /** The shape and the sources of its first records, by which the scraper's later files are recognised. */
  paths: z.array(z.string()),
  sources: z.array(z.string()),
  /** Set if the file is the log of this fetcher. */
  fetcherId: z.optional(id),
  /** The earlier log that this one was re-extracted from, and replaces. */
  replaces: z.optional(id),
  /** The raw files of the logs that it replaces, which are kept so that the extraction can be undone. */
  originals: z.optional(z.array(sha256)),
});

/** Null takes a setting away. */
const importEditSchema = z.object({
  source: z.optional(z.nullable(z.string())),
  /** Set to the old source if all its known files were moved, so that files added on another device move too. */
  renames: z.optional(z.string()),
  time: z.optional(z.nullable(z.string())),
  shifts: z.optional(z.nullable(shiftsSchema)),
  correction: z.optional(z.null()),
  answers: z.optional(answersSchema),
  format: z.optional(fileFormatSchema),
});

/** The user's verdict on the price at one line. `key` tells apart the items of a line that holds several. */
const markSchema = z.object({
  importId: id,
  line: count,
  key: z.optional(z.string()),
  /** The amount that was judged, as a count of 1/10,000 units. Format 1 did not record it. */
  amount: z.optional(z.string()),
  /** The money field that has the amount, unless it is the shelf price. */
  field: z.optional(z.string()),
  suspect: z.boolean(),
});

/** How to draw a query's result. `x`, `y` and `series` name its columns. */
const chartSchema = z.object({
  kind: z.enum(['line', 'bar', 'scatter']),
  x: z.string(),
  y: z.string(),
  series: z.optional(z.string()),
});

/** One with a chart is pinned to the overview. */
const savedQuerySchema = z.object({ id, name: z.string(), sql: z.string(), chart: z.optional(chartSchema) });

/** A raw file with a URL on each line. */
const urlListSchema = z.object({ sha256, size: count, count });

const rateFileSchema = z.object({ name: z.string(), sha256, size: count });

/** Units of a currency per euro, from a day on. */
const typedRateSchema = z.object({ currency, day: z.int(), perEuro: z.number().check(z.gt(0)) });

const larderChange = <Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), before: z.optional(z.unknown()), ...shape });

const change = <Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  larderChange(type, { collectionId: id, ...shape });

export const changeSchema = z.discriminatedUnion('type', [
  change('create-collection', { name: z.string() }),
  /** `apartFrom` is the namesake that the new name is meant to part it from. */
  change('rename-collection', { name: z.string(), apartFrom: z.optional(id) }),
  change('delete-collection', {}),
  change('merge-collection', { into: id }),
  /** A retired recipe goes with its last file. */
  change('set-recipe', { recipeId: id, recipe: recipeSchema, isRetired: z.optional(z.boolean()) }),
  change('delete-recipe', { recipeId: id }),
  change('add-import', { import: importSchema }),
  change('edit-import', { importId: id, edit: importEditSchema }),
  change('grow-import', { importId: id, tail: tailSchema }),
  change('shorten-import', { importId: id, tails: count }),
  change('remove-import', { importId: id }),
  change('set-lookup', { lookup: storedLookupSchema }),
  /** Its table is `renamed` if the same entry sets it under another name, and `lost` if no device has its file. */
  change('delete-lookup', { name: z.string(), reason: z.optional(z.enum(['renamed', 'lost'])) }),
  change('set-mark', { mark: markSchema }),
  change('save-query', { query: savedQuerySchema }),
  change('delete-query', { queryId: id }),
  change('save-view', { view: savedViewSchema }),
  change('delete-view', { viewId: z.string() }),
  /** Null follows none. */
  change('follow-field', { field: z.nullable(z.string()) }),
  change('set-currency', { currency }),
  change('accept-level', { source: z.string(), day: z.int(), accepted: z.boolean() }),
  /** `day` is the day of the source's last scrape, so a later scrape reactivates it. Null undoes the retirement. */
  change('retire-source', { source: z.string(), day: z.nullable(z.int()) }),
  change('link-items', { itemIds: z.array(id) }),
  change('unlink-item', { itemId: id }),
  /** `revised` has those of the pairs on which this device knew of a verdict, to tell a change of mind from a clash. */
  change('decide-matches', { pairs: itemPairs, verdict: verdictSchema, revised: z.optional(itemPairs) }),
  /** `entries` names the objections that this device had seen. Any other stands. */
  change('lift-objections', { pairs: itemPairs, entries: z.array(z.string()) }),
  change('set-own-source', { source: z.nullable(z.string()) }),
  change('save-basket', { basket: basketSchema }),
  change('delete-basket', { basketId: z.string() }),
  change('arrange-cards', { arrangement: arrangementSchema }),
  change('save-rule', { rule: ruleSchema, keepsAlerts: z.optional(z.boolean()) }),
  change('delete-rule', { ruleId: z.string() }),
  change('read-alerts', { batches: z.array(z.string()) }),
  change('send-alerts', { batches: z.array(z.string()) }),
  change('set-fetcher', {
    fetcherId: id,
    fetcher: fetcherSchema,
    list: z.optional(urlListSchema),
    /** URLs of the list that no longer count. They are apart from it, so that this merges with another device's additions. */
    unlisted: z.optional(z.record(z.string(), z.literal(true))),
    /** By default the fetcher's own id. */
    recipeId: z.optional(id),
  }),
  change('delete-fetcher', { fetcherId: id }),
  /** Null removes the site's rule. */
  change('set-site-rule', { site: z.string(), rule: z.nullable(siteRuleSchema) }),
  /** The due pages were listed for another scraper to fetch. With no list, none was due. */
  change('list-due', { list: z.optional(urlListSchema) }),
  larderChange('settle-conflict', { conflictId: id }),
  larderChange('add-rates', { file: rateFileSchema }),
  larderChange('remove-rates', { sha256 }),
  larderChange('set-rate', { rate: typedRateSchema }),
  larderChange('unset-rate', { currency, day: z.int() }),
]);

const entryIdSchema = z.object({ clock: count, device: id });

/** One decision of the user's: one line of a journal, so it is there whole or not at all. */
export const entrySchema = z.extend(entryIdSchema, {
  format: count,
  /** The wall-clock time, for display only. */
  at: z.number(),
  changes: z.array(changeSchema),
  /** Earlier entries that count as never made, such as a cancelled import's. */
  withdraws: z.optional(z.array(entryIdSchema)),
});

export type Part = z.infer<typeof partSchema>;
export type Tail = z.infer<typeof tailSchema>;
export type Import = z.infer<typeof importSchema> & { format?: FileFormat; tails: Tail[] };
export type ImportEdit = z.infer<typeof importEditSchema>;
export type Mark = z.infer<typeof markSchema>;
export type SavedQuery = z.infer<typeof savedQuerySchema>;
export type ChartSpec = z.infer<typeof chartSchema>;
export type Change = z.infer<typeof changeSchema>;
export type CollectionChange = Extract<Change, { collectionId: string }>;
export type LarderChange = Exclude<Change, CollectionChange>;
export type UrlList = z.infer<typeof urlListSchema>;
export type RateFile = z.infer<typeof rateFileSchema>;
export type TypedRate = z.infer<typeof typedRateSchema>;
export type EntryId = z.infer<typeof entryIdSchema>;
export type JournalEntry = z.infer<typeof entrySchema>;
