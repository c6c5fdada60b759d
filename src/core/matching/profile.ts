import { statedSizeOf, type Unit } from '../sizes/pack-size.ts';
import { type Corpus, type Entry, rarityOf, stemOf } from './corpus.ts';
import type { MatchItem } from './matcher.ts';
import { type Wording, wordingOf } from './spelling.ts';
import type { Term } from './terms.ts';
import { AVOIDED, COLOURS, EDITIONS, FITS, FLAVOURS, PACK_UNITS, WITHOUT } from './vocabulary.ts';

/** A `lacked` word follows "without", and a `fitted` code follows "for". */
export type Role = 'colour' | 'flavour' | 'edition' | 'lacked' | 'size' | 'fitted';

export interface WeightedTerm {
  term: Term;
  /** Its rarity. */
  weight: number;
  /** For a code, how well it tells one product from all others, from 0 to 1. */
  identity: number;
  role: Role | undefined;
  /** Its neighbours in the name. */
  before: Term | undefined;
  after: Term | undefined;
}

/** What a comparison needs to know of one item. */
export interface Profile {
  item: MatchItem;
  name: WeightedTerm[];
  /** How many of them come before a "for", if there is one. */
  leading: number | undefined;
  brand: WeightedTerm[];
  /** The words of its name that are the whole brand of some item. */
  namedBrands: WeightedTerm[];
  mpn: WeightedTerm | undefined;
  /** The name, brand and part number together. */
  wording: Wording;
  size: { amount: number; unit: Unit; imperial: boolean; packs: number } | undefined;
}

/** How far after "for" the model that an accessory fits may stand. */
const FITTED_TERMS = 5;
/** Inches, centimetres and millimetres tell models apart, and seldom packs. */
const SIZE_UNITS = new Set(
  [...PACK_UNITS.values(), 'x'].filter((unit) => !['inch', 'cm', 'mm'].includes(unit)),
);
const [COLOUR_KEYS, FLAVOUR_KEYS, EDITION_KEYS] = [COLOURS, FLAVOURS, EDITIONS].map(
  (groups) => new Set(groups.values()),
);

export const isSizeTerm = ({ unit = '' }: Term) => SIZE_UNITS.has(unit);

function roleOf(term: Term, before: Term | undefined, after: Term | undefined): Role | undefined {
  if (before && WITHOUT.has(before.text)) return 'lacked';
  if (AVOIDED.has(term.text) && (after?.text === 'free' || before?.text === 'no' || before?.text === 's'))
    return 'lacked';
  if (term.kind === 'number') {
    const isCount = before?.kind === 'filler' && (before.text === 'x' || PACK_UNITS.has(before.text));
    return isSizeTerm(term) || isCount ? 'size' : undefined;
  }
  if (COLOUR_KEYS?.has(term.key)) return 'colour';
  if (FLAVOUR_KEYS?.has(term.key)) return 'flavour';
  return EDITION_KEYS?.has(term.key) ? 'edition' : undefined;
}

export function sizeOf(item: Pick<MatchItem, 'name' | 'size'>, name: readonly Term[]): Profile['size'] {
  const size = (item.size ? statedSizeOf(item.size) : undefined) ?? statedSizeOf(item.name);
  const packs = Number(name.find(({ unit }) => unit === 'x')?.text ?? 1);
  return size && { amount: Number(size.amount), unit: size.unit, imperial: size.imperial, packs };
}

function identityOf(code: Term, { keyIds, repeats }: Corpus): number {
  // A part number that is a plain word is as common as that word.
  const asWord = /\d/.test(code.text) ? undefined : keyIds.get(stemOf({ ...code, kind: 'word' }));
  const length = Math.min(1, Math.max(0, code.text.length - 2) / 3);
  return length / Math.sqrt(repeats[asWord ?? keyIds.get(code.key) ?? 0] ?? 1);
}

export function profileOf({ item, name, brand, mpn }: Entry, corpus: Corpus): Profile {
  const weighted = (term: Term, role?: Role, before?: Term, after?: Term): WeightedTerm => ({
    term,
    weight: rarityOf(corpus, corpus.keyIds.get(stemOf(term)) ?? 0),
    identity: term.kind === 'code' ? identityOf(term, corpus) : 0,
    role,
    before,
    after,
  });
  const seen = new Set<string>();
  const named: WeightedTerm[] = [];
  const fitsFrom = name.findIndex(({ text }) => FITS.has(text));
  let leading: number | undefined;
  name.forEach((term, at) => {
    if (at === fitsFrom) leading = named.length;
    if (term.kind === 'filler' || seen.has(term.key)) return;
    seen.add(term.key);
    // Many shops end a name with the item's own code.
    const isOwn = mpn ? term.text === mpn.text : at === name.length - 1 && at > fitsFrom + 2;
    const isFitted = term.kind === 'code' && leading !== undefined && at <= fitsFrom + FITTED_TERMS && !isOwn;
    named.push(
      weighted(
        term,
        isFitted ? 'fitted' : roleOf(term, name[at - 1], name[at + 1]),
        name[at - 1],
        name[at + 1],
      ),
    );
  });
  return {
    item,
    name: named,
    leading,
    brand: brand
      .filter(({ kind, text }) => kind !== 'filler' && text.length > 1)
      .map((term) => weighted(term)),
    namedBrands: named.filter(({ term }) => corpus.brands.has(term.text)),
    mpn: mpn && weighted(mpn),
    wording: wordingOf([...name, ...brand, ...(mpn ? [mpn] : [])]),
    size: sizeOf(item, name),
  };
}
