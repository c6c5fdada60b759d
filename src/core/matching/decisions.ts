import * as z from 'zod/mini';

/** What the user says of two items. In `other-pack` they are one product in packs of different sizes. */
export const verdictSchema = z.enum(['same', 'other-pack', 'different']);
export type Verdict = z.infer<typeof verdictSchema>;

export type ItemPair = [string, string];

export const pairKey = ([a, b]: Readonly<ItemPair>) => (a < b ? `${a} ${b}` : `${b} ${a}`);

export const pairOf = (key: string) => key.split(' ') as ItemPair;

/** A verdict that keeps two items apart. Only a device that has seen it can lift it. */
export interface Objection {
  /** The journal entry that gave it. */
  entry: string;
  verdict: Exclude<Verdict, 'same'>;
}

export const strictestOf = (objections: readonly Objection[]) =>
  (objections.find(({ verdict }) => verdict === 'different') ?? objections[0])?.verdict;

export interface Decisions {
  /** What `link-items` entries have joined. No item is in two sets. */
  links: readonly ReadonlySet<string>[];
  /** By `pairKey`, in the order in which they were first given. */
  verdicts: ReadonlyMap<string, Verdict>;
}
