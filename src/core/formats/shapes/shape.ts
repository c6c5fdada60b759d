/** How a file's records become one record per price. It is guessed on import, and stored with the import. */
import * as z from 'zod/mini';

/** The keys that lead to a value. */
const path = z.array(z.string());

/** The parts of a record that holds past prices. */
const parentSchema = z.object({
  /** The item's name, where the record has nothing that tells it from others. */
  name: z.optional(z.string()),
  /** The record's own current price, and the key of the time at which that was seen. */
  price: z.optional(path),
  time: z.optional(z.string()),
  /** What is true only of the present, such as stock, and so is not stated for past dates. */
  present: z.array(path),
});

export const shapeSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('column-per-date'),
    parent: parentSchema,
    /** The field for each text that stands beside the dates in the headers, such as `price` or `stock`. */
    fields: z.array(z.object({ label: z.string(), name: z.string(), isPrice: z.boolean() })),
    /** `2024` is a year, and not a code. */
    years: z.boolean(),
    /** `Jan 24` is a month of 2024, and not a day. */
    shortYears: z.boolean(),
  }),
  z.object({
    kind: z.literal('price-list'),
    parent: parentSchema,
    list: path,
    /** The list's first key is that of the record's variants, each of which has a list of its own. */
    inVariants: z.optional(z.boolean()),
    /** The list is spread over columns such as `history/0/price`. */
    flattened: z.optional(z.boolean()),
    /** The keys of an element's time and price. Those of a pair are `0` and `1`. */
    time: z.string(),
    price: z.string(),
    /** The power of ten that brings listed prices to the units of the record's own. */
    shift: z.optional(z.number()),
  }),
  z.object({
    kind: z.literal('date-per-block'),
    time: z.string(),
    /** Other keys that are filled only on a block's first row, such as the shop. */
    merged: z.array(z.string()),
  }),
  z.object({
    kind: z.literal('one-item'),
    name: z.string(),
    time: z.string(),
    price: z.string(),
    /** The key of the month, where `time` is that of the year. */
    month: z.optional(z.string()),
  }),
  z.object({
    kind: z.literal('price-per-name'),
    /** The key of the object that holds the names, if that is not the record itself. */
    within: z.optional(z.string()),
    time: z.optional(z.string()),
    /** The names are one level down, under categories or shops. */
    grouped: z.optional(z.boolean()),
    /** Keys that name no item, such as a currency, and hold for each. */
    shared: z.array(z.string()),
  }),
]);

export type Shape = z.infer<typeof shapeSchema>;
export type ShapeOf<Kind extends Shape['kind']> = Extract<Shape, { kind: Kind }>;
export type Parent = z.infer<typeof parentSchema>;
export type Path = z.infer<typeof path>;
