import * as z from 'zod/mini';
import { filterSchema } from '../items/filter.ts';

const percent = z.number().check(z.gt(0));
const plain = <Kind extends string>(kind: Kind) => z.object({ kind: z.literal(kind) });

const triggerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('drop'), percent: percent.check(z.lte(100)) }),
  z.object({ kind: z.literal('rise'), percent }),
  z.object({
    kind: z.literal('below'),
    /** Packed, as all money is. */
    price: z.string().check(z.regex(/^\d+( [A-Z]{3})?$/)),
    /** The field that the amount was meant for, by default `price`. It stays, whichever field is followed. */
    field: z.optional(z.string()),
  }),
  plain('all-time-low'),
  /** Of the collection's own shop, whichever that is now. */
  plain('undercut'),
  plain('back-in-stock'),
  plain('new'),
  plain('enters'),
  plain('delisted'),
  plain('changed'),
  plain('unhealthy'),
  /** Of watched links, whatever the scope. */
  plain('no-price'),
]);

/** The items that a rule watches: those that pass every filter here. */
const scopeSchema = z.extend(z.omit(filterSchema, { status: true, suspect: true }), {
  itemId: z.optional(z.string()),
  /** Only the items that watched links lead to. */
  watched: z.optional(z.literal(true)),
});

export const ruleSchema = z.object({
  id: z.string(),
  trigger: triggerSchema,
  scope: scopeSchema,
  /** The view that its scope was copied from. Editing or deleting that view leaves the scope as it is. */
  viewId: z.optional(z.string()),
});

export type Trigger = z.infer<typeof triggerSchema>;
export type Scope = z.infer<typeof scopeSchema>;
export type Rule = z.infer<typeof ruleSchema>;

/** `afterBatches` is how many batches of files had come in when the rule was made. */
export type StoredRule = Rule & { afterBatches: number };

/** A cent off ten, and one off a thousand. */
export const LEAST_DROP_PERCENT = 0.1;

export const DEFAULT_RULE: Rule = { id: 'default', trigger: { kind: 'drop', percent: 10 }, scope: {} };
