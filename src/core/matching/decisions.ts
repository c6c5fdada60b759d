import * as z from 'zod/mini';

/** What the user says of two items. In `other-pack` they are one product in packs of different sizes. */
export const verdictSchema = z.enum(['same', 'other-pack', 'different']);
export type Verdict = z.infer<typeof verdictSchema>;

export type ItemPair = [string, string];

export const pairKey = ([a, b]: Readonly<ItemPair>) => (a < b ? `${a} ${b}` : `${b} ${a}`);
