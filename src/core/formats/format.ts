/** How a file is read. It is guessed once, on import, and stored with the import. Readers only follow it. */
import * as z from 'zod/mini';

const count = z.int().check(z.gte(0));
/** A label that TextDecoder knows. */
const encoding = z.string();
const separator = z.string().check(z.length(1));
/** The keys that lead to the records, joined by dots. '' means that each top-level value is a record. */
const recordsPath = z.string();

const tableLayout = z.object({
  /** The header's line, or its row in a sheet. 0 if there is none. */
  headerLine: count,
  /** Everything above this line is the title or the header. */
  firstLine: count,
  columns: count,
  /** How many cells a row has, counting those after trailing separators. */
  rowLength: count,
  lastMayBeEmpty: z.boolean(),
  /** The writer leaves out empty cells at the end of a row. */
  isRagged: z.boolean(),
});

const jsonTable = z.enum(['rows', 'columns', 'map']);

/** How a database's table of past prices is joined to its table of products. */
const historyJoin = z.object({
  table: z.string(),
  /** Equal columns: `from` is the history's, and `to` the product's. */
  on: z.array(z.object({ from: z.string(), to: z.string() })),
  time: z.string(),
  /** The product's column that dates its own row. */
  lastSeen: z.optional(z.string()),
  /** The history's columns, each with the product's column that holds its latest value. */
  changing: z.array(z.object({ column: z.string(), current: z.optional(z.string()) })),
  /** The product's other columns, which each of its history rows gets. */
  details: z.array(z.string()),
});

/** The item that a saved page's product is, where its own key, `from`, would make another. */
const joinedItem = z.object({
  from: z.string(),
  source: z.string(),
  key: z.string(),
  url: z.optional(z.string()),
});

const pageFormat = z.object({
  kind: z.literal('html'),
  encoding,
  url: z.optional(z.string()),
  /** Its canonical address, if that is another for the same offer. */
  alias: z.optional(z.string()),
  shop: z.string(),
  /** The time at which its offers are judged to be valid. If it `isStamped` in the page, it also dates the records. */
  time: z.number(),
  isStamped: z.optional(z.boolean()),
  items: z.optional(z.array(joinedItem)),
});

export const fileFormatSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('jsonl'),
    encoding,
    lineEnd: z.enum(['\n', '\r']),
    recordsPath: z.optional(z.literal('')),
  }),
  z.object({
    kind: z.literal('json'),
    encoding,
    recordsPath,
    /** Lists that a `*` in the path matches, and that hold something other than records. */
    skippedPaths: z.optional(z.array(recordsPath)),
    /** The path leads to an object that is a table of this form, and not to a list. */
    jsonTable: z.optional(jsonTable),
  }),
  z.object({
    kind: z.literal('csv'),
    encoding,
    separator,
    ...tableLayout.shape,
    /** Larder wrote it, and put an apostrophe before each text that looks like a formula. */
    guardsFormulas: z.optional(z.boolean()),
  }),
  z.object({ kind: z.literal('xml'), encoding, recordsPath }),
  z.object({ kind: z.literal('xlsx'), sheet: z.string(), ...tableLayout.shape }),
  pageFormat,
  z.object({ kind: z.literal('parquet') }),
  z.object({ kind: z.literal('sqlite'), history: z.optional(historyJoin) }),
]);

/** The parts of a format that a user may set. The rest is guessed to suit them. */
export const formatChoicesSchema = z.partial(
  z.object({ encoding, separator, headerLine: count, recordsPath }),
);

export type FormatChoices = z.infer<typeof formatChoicesSchema>;
/** Any format may be asked for its choices, which are undefined where they do not apply. */
export type FileFormat = z.infer<typeof fileFormatSchema> & FormatChoices;
export type JsonFormat = Extract<z.infer<typeof fileFormatSchema>, { kind: 'json' }>;
export type PageFormat = z.infer<typeof pageFormat>;
export type JoinedItem = z.infer<typeof joinedItem>;
export type TableLayout = z.infer<typeof tableLayout>;
export type HistoryJoin = z.infer<typeof historyJoin>;
export type JsonTable = z.infer<typeof jsonTable>;

/** The files that Larder writes for itself. */
export const UTF8_JSONL: FileFormat = { kind: 'jsonl', encoding: 'utf-8', lineEnd: '\n' };

/** How the user wants files read, where the guess would be otherwise. */
export interface ReadingChoices extends FormatChoices {
  /** The sheet or table to read from files that have several. */
  table?: string;
  /** `false` takes each record as it is, even if it holds many prices. */
  reshape?: boolean;
}
