import * as z from 'zod/mini';

/** A test of one field, which passes if all its parts do. Bounds are included, and a time is in epoch milliseconds. */
export const conditionSchema = z.object({
  field: z.string(),
  /** What the field held when the condition was made. If that changes, no item passes. */
  kind: z.optional(z.enum(['text', 'number', 'money', 'time', 'boolean'])),
  /** That of its amounts. By default, the reporting currency where the collection has several. */
  currency: z.optional(z.nullable(z.string())),
  /** The value is one of these. */
  oneOf: z.optional(z.array(z.union([z.string(), z.number(), z.boolean()]))),
  contains: z.optional(z.string()),
  min: z.optional(z.number()),
  max: z.optional(z.number()),
  isEmpty: z.optional(z.boolean()),
});

/** The items that pass every test here. */
export const filterSchema = z.object({
  search: z.optional(z.string()),
  source: z.optional(z.string()),
  category: z.optional(z.string()),
  status: z.optional(z.enum(['live', 'delisted', 'out of view'])),
  stock: z.optional(z.enum(['in', 'out', 'unknown'])),
  /** Items with a suspect price anywhere in their history, or as their current one. */
  suspect: z.optional(z.enum(['ever', 'now'])),
  /** These bound the field `price`, whichever field is followed. */
  minPrice: z.optional(z.number()),
  maxPrice: z.optional(z.number()),
  conditions: z.optional(z.array(conditionSchema)),
});

export const savedViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  filter: filterSchema,
  /** Those that the Items screen shows, in order. */
  columns: z.optional(z.array(z.string())),
  sort: z.optional(z.string()),
  descending: z.optional(z.boolean()),
});

export type Condition = z.infer<typeof conditionSchema>;
export type Filter = z.infer<typeof filterSchema>;
export type SavedView = z.infer<typeof savedViewSchema>;

/** `sort` is anything that can be filtered by, or `last_change` or `listed_for`. */
export type ItemFilter = Filter & Pick<SavedView, 'sort' | 'descending'>;
