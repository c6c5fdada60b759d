import * as z from 'zod/mini';

const percent = z.number().check(z.gt(0));
const plain = <Kind extends string>(kind: Kind) => z.object({ kind: z.literal(kind) });

const triggerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('drop'), percent: percent.check(z.lte(100)) }),
  z.object({ kind: z.literal('rise'), percent }),
  /** `price` is packed, as all money is. */
  z.object({ kind: z.literal('below'), price: z.string().check(z.regex(/^\d+( [A-Z]{3})?$/)) }),
  plain('all-time-low'),
  plain('back-in-stock'),
  plain('new'),
  plain('delisted'),
  plain('changed'),
  plain('unhealthy'),
]);

/** The items that a rule watches: those that pass every filter here. */
const scopeSchema = z.object({
  itemId: z.optional(z.string()),
  search: z.optional(z.string()),
  source: z.optional(z.string()),
  category: z.optional(z.string()),
  stock: z.optional(z.enum(['in', 'out', 'unknown'])),
  minPrice: z.optional(z.number()),
  maxPrice: z.optional(z.number()),
});

export const ruleSchema = z.object({ id: z.string(), trigger: triggerSchema, scope: scopeSchema });

export type Trigger = z.infer<typeof triggerSchema>;
export type Scope = z.infer<typeof scopeSchema>;
export type Rule = z.infer<typeof ruleSchema>;

/** `afterBatches` is how many batches of files had come in when the rule was made. */
export type StoredRule = Rule & { afterBatches: number };

export const DEFAULT_RULE: Rule = { id: 'default', trigger: { kind: 'drop', percent: 10 }, scope: {} };
