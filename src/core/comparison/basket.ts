import * as z from 'zod/mini';

/** SQL holds a quantity exactly, to six places. */
export const LEAST_QUANTITY = 1e-6;
export const MOST_QUANTITY = 1e9;

const weightsSchema = z.object({
  /** One of the user's own tables, with its columns of keys and of weights. */
  table: z.string(),
  keyColumn: z.string(),
  weightColumn: z.string(),
  /** The field of the items that the keys are matched with, or `key`. */
  field: z.string(),
  matching: z.enum(['exact', 'keyword']),
  /** A shop's price for a row that matches several of its items. */
  pick: z.enum(['cheapest', 'average']),
});

export const basketSchema = z.object({
  id: z.string(),
  name: z.string(),
  lines: z.array(z.object({ itemId: z.string(), quantity: z.number().check(z.gt(0), z.lte(MOST_QUANTITY)) })),
  /** In place of the lines. */
  weights: z.optional(weightsSchema),
});

export type Basket = z.infer<typeof basketSchema>;
export type Weights = z.infer<typeof weightsSchema>;
