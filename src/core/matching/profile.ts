import { packSizeOf, type Unit } from '../sizes/pack-size.ts';
import { type Corpus, type Entry, rarityOf, stemOf } from './corpus.ts';
import type { MatchItem } from './matcher.ts';
import { type Wording, wordingOf } from './spelling.ts';
import type { Term } from './terms.ts';
import { COLOURS, EDITIONS, FITS, FLAVOURS, PACK_UNITS, WITHOUT } from './vocabulary.ts';

/** A `lacked` word follows "without", and a `fitted` code follows "for". */
export type Role = 'colour' | 'flavour' | 'edition' | 'lacked' | 'size' | 'fitted';

export interface WeightedTerm {
  term: Term;
  /** Its rarity. */
  weight: number;
  /** How well it tells one product from all others, from 0 to 1. */
  identity: number;
  role: Role | undefined;
}

/** What a comparison needs to know of one item. */
export interface Profile {
  item: MatchItem;
  name: WeightedTerm[];
  brand: WeightedTerm[];
  mpn: WeightedTerm | undefined;
  /** The name, brand and part number together. */
  wording: Wording;
  size: { amount: number; unit: Unit; packs: number } | undefined;
}

/** How far after "for" the model that an accessory fits may stand. */
const FITTED_TERMS = 5;
const SIZE_UNITS = new Set([...PACK_UNITS.values(), 'x']);
const [COLOUR_KEYS, FLAVOUR_KEYS, EDITION_KEYS] = [COLOURS, FLAVOURS, EDITIONS].map(
  (groups) => new Set(groups.values()),
);

export const isSizeTerm = ({ unit = '' }: Term) => SIZE_UNITS.has(unit);

function roleOf(term: Term, before: Term | undefined): Role | undefined {
  if (before && WITHOUT.has(before.text)) return 'lacked';
  if (term.kind === 'number') {
    const isCount = before?.kind === 'filler' && PACK_UNITS.has(before.text);
    return isSizeTerm(term) || isCount ? 'size' : undefined;
  }
  if (COLOUR_KEYS?.has(term.key)) return 'colour';
  if (FLAVOUR_KEYS?.has(term.key)) return 'flavour';
  return EDITION_KEYS?.has(term.key) ? 'edition' : undefined;
}

export function sizeOf(item: Pick<MatchItem, 'name' | 'size'>, name: readonly Term[]): Profile['size'] {
  const size = (item.size ? packSizeOf(item.size) : undefined) ?? packSizeOf(item.name);
  const packs = Number(name.find(({ unit }) => unit === 'x')?.text ?? 1);
  return size && { amount: Number(size.amount), unit: size.unit, packs };
}

export function profileOf({ item, name, brand, mpn }: Entry, corpus: Corpus): Profile {
  const weighted = (term: Term, role?: Role): WeightedTerm => {
    const key = corpus.keyIds.get(stemOf(term)) ?? 0;
    const length = Math.min(1, Math.max(0, term.text.length - 2) / 3);
    // A part number that is a plain word is as common as that word.
    const counted =
      term.kind !== 'code' || /\d/.test(term.text)
        ? key
        : (corpus.keyIds.get(stemOf({ ...term, kind: 'word' })) ?? key);
    const identity = term.kind === 'code' ? length / Math.sqrt(corpus.repeats[counted] ?? 1) : 0;
    return { term, weight: rarityOf(corpus, key), identity, role };
  };
  const seen = new Set<string>();
  const named: WeightedTerm[] = [];
  const fitsFrom = name.findIndex(({ text }) => FITS.has(text));
  name.forEach((term, at) => {
    if (term.kind === 'filler' || seen.has(term.key)) return;
    seen.add(term.key);
    const isFitted =
      term.kind === 'code' &&
      fitsFrom >= 0 &&
      at > fitsFrom &&
      at <= fitsFrom + FITTED_TERMS &&
      (at < name.length - 1 || at <= fitsFrom + 2 || !!mpn) &&
      term.text !== mpn?.text;
    named.push(weighted(term, isFitted ? 'fitted' : roleOf(term, name[at - 1])));
  });
  return {
    item,
    name: named,
    brand: brand
      .filter(({ kind, text }) => kind !== 'filler' && text.length > 1)
      .map((term) => weighted(term)),
    mpn: mpn && weighted(mpn),
    wording: wordingOf([...name, ...brand, ...(mpn ? [mpn] : [])]),
    size: sizeOf(item, name),
  };
}
