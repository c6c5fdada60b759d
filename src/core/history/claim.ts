import type { Value } from '../values.ts';

/** A value per column of the collection. A column that the record does not state is undefined. */
export type PartialValues = readonly (Value | undefined)[];

/** When something was seen, and the file and line that say so. */
export interface Stamp {
  time: number;
  /** The import's number in its collection's tables. Numbers rise in order of import. */
  file: number;
  line: number;
}

/** What one record says of one item's tracked fields. Claims made at the same time form one sighting. */
export interface Claim extends Stamp {
  values: PartialValues;
}

/** How the amounts of one money field are judged. */
export interface PriceRules {
  /** The field's column if it is tracked, or else -1. */
  priceColumn: number;
  /** The same for the text that says what an amount is for. Amounts for different units do not compare. */
  unitColumn: number;
  /** The same for the price that an amount is reduced from. */
  regularColumn: number;
  isWithinBounds(file: number, price: string): boolean;
  /** The user's verdict on whether the price that this claim states is suspect. */
  markOf(claim: Claim): boolean | undefined;
}

/** What the history of an item depends on, apart from its claims. Its price is the followed field. */
export interface Rules extends PriceRules {
  width: number;
  /** The column named `name` if it is tracked, or else -1. */
  nameColumn: number;
  /** Set where the shelf price is tracked and not followed. It is then judged beside the followed field. */
  shelf?: PriceRules;
  /** The followed field is worked out from that shelf price, and so is no better than it. */
  restsOnShelf?: boolean;
  /** Orders two files by which is believed when they disagree. The last one wins. */
  compareFiles(a: number, b: number): number;
  /** Whether the file replaces what others say of the same time, which is then no conflict. */
  isCorrection(file: number): boolean;
  recipeOf(file: number): string;
}

export interface FoldRules extends Rules {
  /** The days on which the item's source was scraped with broken prices. */
  brokenDays: ReadonlySet<number>;
  /** The computed values that follow from the claims of one time, and that none of them states. */
  recompute?(
    claims: readonly Claim[],
    previous: readonly Value[] | null,
    merged: readonly Value[],
  ): PartialValues | undefined;
}

export function compareStamps(a: Stamp, b: Stamp, rules: Pick<Rules, 'compareFiles'>): number {
  return a.time - b.time || (a.file === b.file ? a.line - b.line : rules.compareFiles(a.file, b.file));
}

/** The claims of one time, in order, without what a correction among them has replaced. */
export function afterCorrections(claims: readonly Claim[], rules: Rules): readonly Claim[] {
  const last = claims.at(-1);
  if (!last || !rules.isCorrection(last.file)) return claims;
  const unreplaced = (values: PartialValues) =>
    values.map((value, column) => (last.values[column] === undefined ? value : undefined));
  return claims.map((claim) =>
    claim.file === last.file ? claim : { ...claim, values: unreplaced(claim.values) },
  );
}

/** Whether `claimed` contradicts `values` in any column that it states. */
export function contradicts(claimed: PartialValues, values: PartialValues): boolean {
  for (let column = 0; column < claimed.length; column++) {
    if (claimed[column] !== undefined && claimed[column] !== values[column]) return true;
  }
  return false;
}

export function overlay(values: readonly Value[], claimed: PartialValues): readonly Value[] {
  if (!contradicts(claimed, values)) return values;
  return values.map((value, column) => {
    const claim = claimed[column];
    return claim === undefined ? value : claim;
  });
}
