import { brandTermsOf, mpnTermOf } from './corpus.ts';
import { sizeRelation } from './evidence.ts';
import type { MatchItem } from './matcher.ts';
import { isSizeTerm, sizeOf } from './profile.ts';
import { EXACT, presenceOf, wordingOf } from './spelling.ts';
import { termsOf } from './terms.ts';

/** A stretch of a name. The stretches of a name, joined, are the name. */
export interface NamePart {
  text: string;
  differs: boolean;
}

type Named = Pick<MatchItem, 'name' | 'brand' | 'mpn' | 'size'>;

/**
 * Both names in stretches, with the words that the other item lacks marked. Case, accents, endings and another
 * spelling of the same code or pack size are no difference.
 */
export function nameDifferences(a: Named, b: Named): [NamePart[], NamePart[]] {
  const sizes = sizeRelation(sizeOf(a, termsOf(a.name)), sizeOf(b, termsOf(b.name)));
  return [partsOf(a.name, b, sizes), partsOf(b.name, a, sizes)];
}

function partsOf(name: string, other: Named, sizes: ReturnType<typeof sizeRelation>): NamePart[] {
  const mpn = mpnTermOf(other.mpn);
  const wording = wordingOf([...termsOf(other.name), ...brandTermsOf(other.brand), ...(mpn ? [mpn] : [])]);
  const differing = new Set<number>();
  termsOf(name, (term, chunk) => {
    if (term.kind === 'filler' || (sizes === 'same' && isSizeTerm(term))) return;
    const presence = presenceOf(term, wording);
    // One more letter in a code may be another colour, which is for the reader to judge.
    const mustBeExact = term.kind === 'code' || (sizes === 'other-pack' && isSizeTerm(term));
    if (mustBeExact ? presence < EXACT : presence === 0) differing.add(chunk);
  });
  const parts: NamePart[] = [];
  name.split(/(\s+)/).forEach((text, at) => {
    // A space is marked between two marked words.
    const differs = differing.has(Math.floor(at / 2)) && differing.has(Math.ceil(at / 2));
    const last = parts.at(-1);
    if (last?.differs === differs) last.text += text;
    else if (text) parts.push({ text, differs });
  });
  return parts;
}
