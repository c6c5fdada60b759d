import { type Claim, contradicts, type PartialValues, type Rules } from './claim.ts';
import type { MergedClaims } from './fold.ts';

const OUTCOMES = ['new', 'changed', 'unchanged', 'repeated', 'rejected'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Every record read has exactly one outcome. Problems are counted beside them. */
export type Tally = Record<Outcome | 'read' | 'problems', number>;

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum: Tally = { read: 0, new: 0, changed: 0, unchanged: 0, repeated: 0, rejected: 0, problems: 0 };
  for (const tally of tallies) {
    for (const count of ['read', 'problems', ...OUTCOMES] as const) sum[count] += tally[count];
  }
  return sum;
}

/**
 * Gives the outcome of each claim of a sighting, taking them in order of import. `knownFirst` is how the item was first
 * seen before this import, if it was.
 */
export function classify(
  { claims, previous, changed }: MergedClaims,
  knownFirst: PartialValues | undefined,
  rules: Rules,
  onClaim: (claim: Claim, outcome: Outcome) => void,
): void {
  if (claims.length === 1 && claims[0] && previous) {
    onClaim(claims[0], changed ? 'changed' : 'unchanged');
    return;
  }
  const inImportOrder = claims.toSorted((a, b) => a.file - b.file || a.line - b.line);
  const recipes: string[] = [];
  for (const claim of inImportOrder) {
    const recipe = rules.recipeOf(claim.file);
    if (recipes.includes(recipe)) {
      const replaced = rules.isCorrection(claim.file) && claims[claims.indexOf(claim) - 1];
      const corrects = replaced && replaced.file !== claim.file && contradicts(claim.values, replaced.values);
      onClaim(claim, corrects ? 'changed' : 'repeated');
      continue;
    }
    // A recipe's first claim is counted, but its last is the one that is believed.
    const { values } = claims.findLast(({ file }) => rules.recipeOf(file) === recipe) ?? claim;
    if (previous) onClaim(claim, changed && contradicts(values, previous) ? 'changed' : 'unchanged');
    else if (knownFirst) onClaim(claim, contradicts(values, knownFirst) ? 'changed' : 'unchanged');
    else onClaim(claim, recipes.length === 0 ? 'new' : 'changed');
    recipes.push(recipe);
  }
}
