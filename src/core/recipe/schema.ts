import * as z from 'zod/mini';
import { FIELD_TYPES, MEANINGFUL_FIELDS, RESERVED_COLUMNS } from './field-types.ts';

const path = z.string().check(z.minLength(1));
const label = z.string().check(z.trim(), z.minLength(1));
/** A list names alternatives, and the first that a record fills is used. */
const paths = z.union([path, z.array(path).check(z.minLength(1))]);
const dateOrder = z.enum(['dmy', 'mdy', 'ymd']);

const fieldSchema = z.strictObject({
  from: z.optional(paths),
  /** In place of `from`. */
  formula: z.optional(z.string()),
  type: z.enum(FIELD_TYPES),
  track: z.optional(z.boolean()),
  required: z.optional(z.boolean()),
  decimal: z.optional(z.enum([',', '.'])),
  currency: z.optional(z.string().check(z.regex(/^[A-Z]{3}$/, 'must be an ISO 4217 code, such as EUR'))),
  currencyFrom: z.optional(paths),
  centsFrom: z.optional(path),
  /** The decimal places that an amount in minor units leaves out: 2 reads `2499` as 24.99. */
  scale: z.optional(z.int().check(z.gte(1), z.lte(9))),
  min: z.optional(z.number()),
  max: z.optional(z.number()),
  invert: z.optional(z.boolean()),
  /** For a URL: a product that a big platform shows at several addresses gets one of them. */
  canonical: z.optional(z.boolean()),
  /** For a `required` field: paths that only records of other kinds fill, such as a review's stars. */
  unless: z.optional(paths),
  dateOrder: z.optional(dateOrder),
});

const sourceSchema = z.union(
  [
    z.strictObject({ from: path }),
    z.strictObject({ constant: label }),
    z.strictObject({ fileName: z.string() }),
  ],
  'must be { "from": path }, { "constant": name } or { "fileName": pattern }',
);

export const recipeSchema = z
  .strictObject({
    name: label,
    key: z.array(z.string()).check(z.minLength(1, 'needs at least one field')),
    /** A record that has a text here is the item with that key, whatever its fields say. */
    keyFrom: z.optional(path),
    source: z.optional(sourceSchema),
    time: z.optional(paths),
    /** For a `time` that is only a date. */
    timeOfDay: z.optional(path),
    /** For a `time` that is only a year. */
    timeMonth: z.optional(path),
    timeDay: z.optional(path),
    zone: z.optional(z.string()),
    dateOrder: z.optional(dateOrder),
    variants: z.optional(path),
    /** Its files cover only some of a source's items, so an item's absence from them means nothing. */
    partial: z.optional(z.boolean()),
    fields: z.record(z.string().check(z.regex(/^\S(.*\S)?$/, 'needs a name')), fieldSchema),
  })
  .check(
    z.superRefine(({ key, fields }, context) => {
      const refuse = (path: string[], message: string) => context.addIssue({ code: 'custom', path, message });
      for (const name of key) {
        if (!Object.hasOwn(fields, name)) refuse(['key'], `"${name}" is not one of the fields`);
      }
      const taken = new Set(RESERVED_COLUMNS);
      for (const [name, { type, from, formula }] of Object.entries(fields)) {
        if ((from === undefined) === (formula === undefined))
          refuse(['fields', name], 'needs either from or a formula');
        for (const column of type === 'money' ? [name, `${name}_currency`] : [name]) {
          if (taken.has(column.toLowerCase())) {
            refuse(['fields', name], `the column name "${column}" is taken, so rename the field`);
          }
          taken.add(column.toLowerCase());
        }
        const allowed = MEANINGFUL_FIELDS.get(name);
        if (allowed && !allowed.includes(type)) {
          refuse(['fields', name], `a field with this name must be of type ${allowed.join(' or ')}`);
        }
      }
    }),
  );

export type Recipe = z.infer<typeof recipeSchema>;
export type Field = z.infer<typeof fieldSchema>;
export type DateOrder = z.infer<typeof dateOrder>;
