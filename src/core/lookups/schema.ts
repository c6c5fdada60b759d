/** A table of the user's own, as the journal records it. Its rows follow from its raw file and this. */
import * as z from 'zod/mini';
import { fileFormatSchema, formatChoicesSchema } from '../formats/format.ts';

const columnSchema = z.object({
  /** No two differ only in letter case. */
  name: z.string(),
  /** Its key in the file's records. */
  from: z.string(),
  /** A `decimal` has at most four places, and a `float` more. */
  type: z.enum(['text', 'integer', 'decimal', 'float', 'money', 'boolean', 'time']),
  decimal: z.optional(z.enum([',', '.'])),
  /** That of an amount which has no sign, or a shared one such as `$`. */
  currency: z.optional(z.string()),
  /** The index of the column that has each row's currency. */
  currencyFrom: z.optional(z.int()),
});

export const storedLookupSchema = z.object({
  /** It identifies the table in its collection, so two devices that add one name have edited one table. */
  name: z.string(),
  fileName: z.string(),
  sha256: z.string().check(z.regex(/^[0-9a-f]{64}$/)),
  size: z.int(),
  /** The sheet or table to read, in a file that has several. */
  table: z.optional(z.string()),
  format: z.optional(fileFormatSchema),
  /** The parts of the format that the user chose. They hold for later versions. */
  choices: z.optional(formatChoicesSchema),
  columns: z.array(columnSchema),
  rowCount: z.int(),
});

export type StoredLookup = z.infer<typeof storedLookupSchema>;
export type LookupColumn = z.infer<typeof columnSchema>;
