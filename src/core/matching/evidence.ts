import type { Candidate } from './matcher.ts';
import type { Profile, Role, WeightedTerm } from './profile.ts';
import { EXACT, isPartOfCode, kinshipOf, presenceOf } from './spelling.ts';
import { additionsTo, extendsNumber, hasLetterMore, hasOtherValue } from './variants.ts';

/** What each sign adds to the log-odds that two items are one product. A sign is from 0 to 1, unless it says otherwise. */
export const WEIGHTS = {
  base: -7,
  /** The share of a name's weight that the other item has: for the name with the greater share, and for the other. */
  greaterCover: 6,
  lesserCover: 3.5,
  /** Each name has one word, or one number, that the other lacks. */
  swappedWord: -2.2,
  swappedNumber: -2,
  /** Each has its own size, year or letter. */
  otherValue: -1,
  /** One adds a tier, a generation or a letter to the other's model number. */
  otherModel: -3,
  /** One adds a tier or a generation to a word, and the names differ in little else. */
  otherTier: -3,
  /** The same, whatever else they differ in. */
  loneTier: -2,
  sameCode: 4,
  partOfCode: 2.5,
  codeOfSeries: -1.5,
  otherCode: -2,
  sameMpn: 7.5,
  partOfMpn: 4,
  mpnOfSeries: -4.5,
  otherMpn: -1.5,
  /** Only one has a part number, and the other does not name it. */
  loneMpn: -0.8,
  otherQuantity: -4,
  otherNumber: -1,
  otherColour: -3,
  otherFlavour: -4,
  /** Only one name has a colour or a flavour, an edition (which counts for each name) or a "without". */
  loneVariant: -1,
  loneEdition: -1,
  loneLack: -5,
  /** A lone edition of something sold by weight or volume: "zero", "organic". */
  otherRecipe: -3,
  /** One is for the other. */
  accessory: -7,
  sameBrand: 1,
  otherBrand: -3.5,
  sameSize: 1,
  /** Rises with the logarithm of the gap, and is 0 for a usual one. */
  priceGap: -1.3,
  sameGtin: 20,
  otherGtin: -6,
};
export type Signs = Record<keyof typeof WEIGHTS, number>;

/** Conversions from ounces and feet are rounded. Within one system, 410 g is not 415 g. */
const SIZE_TOLERANCE = 0.02;
const COMPARED_CODES = 4;
const USUAL_PRICE_GAP = 0.2;
const SMALL_PRICE_GAP = 0.1;
/** A pack of twice the size costs less than twice as much: price grows with this power of size. */
const PRICE_BY_SIZE = 0.75;
/** Too little to be recommended, even where all other items have partners. */
const CONTRADICTED = -6.75;

export function sizeRelation(a: Profile['size'], b: Profile['size']): Candidate['kind'] | undefined {
  if (!a || !b || a.unit !== b.unit) return undefined;
  const gap = Math.abs(a.amount - b.amount) / Math.max(a.amount, b.amount);
  const tolerance = a.imperial === b.imperial ? 0 : SIZE_TOLERANCE;
  // Six cans of 33 cl are not a bottle of 2 l, but "4 x 125 g" may be "500 g".
  const isSame = a.packs === b.packs ? gap <= tolerance : gap === 0 && Math.min(a.packs, b.packs) === 1;
  return isSame ? 'same' : 'other-pack';
}

/** The other item names this code only as a model that it fits. */
const isFittedBy = ({ name }: Profile, code: string) =>
  name.some(({ role, term }) => role === 'fitted' && (code.includes(term.text) || term.text.includes(code)));

/** What the other item has and lacks of one item. */
function overlapOf(own: Profile, other: Profile, ignoresSize: boolean) {
  const missing: WeightedTerm[] = [];
  let [found, total, sameCode, partOfCode] = [0, 0, 0, 0];
  for (const weighted of own.name) {
    const { term, weight, identity, role } = weighted;
    if (role === 'size' && ignoresSize) continue;
    let presence = presenceOf(term, other.wording);
    if (role === 'lacked' && !other.name.some((one) => one.role === role)) presence = 0;
    if (role === 'edition' && presence < EXACT && term.text.length > 3) presence = 0;
    total += weight;
    found += weight * presence;
    if (presence === 0) missing.push(weighted);
    else if (term.kind !== 'code' || role === 'fitted' || isFittedBy(other, term.text)) continue;
    else if (presence === EXACT) sameCode = Math.max(sameCode, identity);
    else partOfCode = Math.max(partOfCode, identity);
  }
  let [brandFound, brandTotal] = [0, 0];
  for (const { term, weight } of own.brand) {
    const share = weight * presenceOf(term, other.wording);
    brandTotal += weight;
    brandFound += share;
    if (own.name.some((one) => one.term.key === term.key)) continue;
    // A brand column may hold a maker's legal name, so what is not found of it is no gap in the name.
    total += share;
    found += share;
  }
  const mpn = own.mpn && !isFittedBy(other, own.mpn.term.text) ? presenceOf(own.mpn.term, other.wording) : 0;
  const codes = missing.filter(({ term }) => term.kind === 'code');
  if (own.mpn && mpn === 0) codes.push(own.mpn);
  const words = missing.filter(({ term }) => term.kind === 'word');
  // The sign for inches is often lost.
  const numbers = missing.filter(({ term }) => term.kind === 'number' && (term.unit ?? 'inch') === 'inch');
  const brand = brandTotal && brandFound / brandTotal;
  return { cover: total && found / total, missing, words, codes, numbers, sameCode, partOfCode, mpn, brand };
}

/** `inA` and `inB` say how surely each part number is found anywhere in the other item. */
function mpnSigns(a: WeightedTerm | undefined, b: WeightedTerm | undefined, inB: number, inA: number) {
  const signs = { sameMpn: 0, partOfMpn: 0, mpnOfSeries: 0, otherMpn: 0 };
  const identity = Math.max(inB > 0 ? (a?.identity ?? 0) : 0, inA > 0 ? (b?.identity ?? 0) : 0);
  const isExact = Math.max(inA, inB) === EXACT;
  if (!a || !b || Math.min(inA, inB) === EXACT) signs[isExact ? 'sameMpn' : 'partOfMpn'] = identity;
  else if (isPartOfCode(a.term.text, b.term.text) || isPartOfCode(b.term.text, a.term.text))
    signs.partOfMpn = identity;
  else if (kinshipOf(a.term.text, b.term.text)) signs.mpnOfSeries = 1;
  else if (isExact) signs.partOfMpn = identity;
  else signs.otherMpn = Math.min(a.identity, b.identity);
  return signs;
}

const isSoldInBulk = ({ size }: Profile) => size?.unit === 'kg' || size?.unit === 'l';

const hasRole = (terms: readonly WeightedTerm[], role: Role) => terms.some((term) => term.role === role);

const surest = (codes: readonly WeightedTerm[]) =>
  codes.reduce((most, { identity }) => Math.max(most, identity), 0);

const swapOf = (a: readonly WeightedTerm[], b: readonly WeightedTerm[]) =>
  a.length === 1 && b.length === 1 && a[0] && b[0] ? ([a[0], b[0]] as const) : undefined;

/** Of the first few codes of each item that the other lacks. */
function closestKinship(a: readonly WeightedTerm[], b: readonly WeightedTerm[]) {
  let closest: ReturnType<typeof kinshipOf>;
  for (const one of a.slice(0, COMPARED_CODES))
    for (const other of b.slice(0, COMPARED_CODES)) {
      const kinship = kinshipOf(one.term.text, other.term.text);
      if (kinship === 'suffix') return kinship;
      closest ??= kinship;
    }
  return closest;
}

/** How much more the other item has of what follows "for" in this name than of what precedes it. */
function accessoryOf({ name, leading }: Profile, other: Profile, missing: readonly WeightedTerm[]): number {
  if (!leading || leading === name.length || other.leading !== undefined) return 0;
  const shareFound = (terms: WeightedTerm[]) =>
    terms.filter((term) => !missing.includes(term)).length / terms.length;
  return Math.max(0, shareFound(name.slice(leading)) - shareFound(name.slice(0, leading)));
}

function priceGap(a: Profile, b: Profile, isOtherPack: boolean): number {
  const ratio = Math.log((a.item.price ?? 0) / (b.item.price ?? 0));
  if (!Number.isFinite(ratio)) return 0;
  const sizes = isOtherPack && a.size && b.size ? Math.log(a.size.amount / b.size.amount) : 0;
  const gap = Math.abs(ratio - sizes * PRICE_BY_SIZE);
  return Math.log((gap + SMALL_PRICE_GAP) / (USUAL_PRICE_GAP + SMALL_PRICE_GAP));
}

export function signsOf(a: Profile, b: Profile): Signs {
  const sizes = sizeRelation(a.size, b.size);
  const ignoresSize = sizes !== undefined || !hasRole(a.name, 'size') || !hasRole(b.name, 'size');
  const x = overlapOf(a, b, ignoresSize);
  const y = overlapOf(b, a, ignoresSize);
  const lacks = (role: Role) => +hasRole(x.missing, role) + +hasRole(y.missing, role);
  const sameBrand = Math.max(x.brand, y.brand);
  const { partOfMpn, mpnOfSeries, otherMpn, ...equal } = mpnSigns(a.mpn, b.mpn, x.mpn, y.mpn);
  // Within one brand, a short part number is enough.
  const sameMpn = sameBrand > 0.5 ? Math.sqrt(equal.sameMpn) : equal.sameMpn;
  const sameCode = Math.max(x.sameCode, y.sameCode);
  const partOfCode = Math.max(x.partOfCode, y.partOfCode);
  const identity = Math.max(sameMpn, partOfMpn, sameCode, partOfCode);
  const kinship = closestKinship(x.codes, y.codes);
  const hasGtins = !!a.item.gtin && !!b.item.gtin;
  const words = swapOf(x.words, y.words);
  const numbers = swapOf(x.numbers, y.numbers);
  const additions = [...additionsTo(b, x.missing), ...additionsTo(a, y.missing)];
  return {
    base: 1,
    greaterCover: Math.max(x.cover, y.cover),
    lesserCover: Math.min(x.cover, y.cover),
    swappedWord: words ? Math.sqrt(Math.min(words[0].weight, words[1].weight)) * (1 - identity) : 0,
    swappedNumber: +(!!numbers && numbers[0].term.text.length === numbers[1].term.text.length),
    otherValue: +hasOtherValue(x.missing, y.missing),
    otherModel: +(additions.some(extendsNumber) || hasLetterMore(a, b) || hasLetterMore(b, a)),
    otherTier: +(additions.length > 0 && x.missing.length + y.missing.length <= additions.length + 1),
    loneTier: additions.length > 0 ? 1 - identity : 0,
    sameCode: Math.max(0, sameCode - Math.max(sameMpn, partOfMpn)),
    partOfCode: Math.max(0, partOfCode - Math.max(sameCode, sameMpn, partOfMpn)),
    codeOfSeries: +(kinship === 'series'),
    otherCode: kinship === 'suffix' ? 0 : Math.min(surest(x.codes), surest(y.codes)) * (1 - identity),
    sameMpn,
    partOfMpn,
    mpnOfSeries,
    otherMpn,
    loneMpn: !a.mpn === !b.mpn ? 0 : ((a.mpn ?? b.mpn)?.identity ?? 0) * (1 - identity),
    otherQuantity: +x.missing.some(
      ({ term }) => term.unit && y.missing.some((other) => other.term.unit === term.unit),
    ),
    otherNumber: +(x.numbers.length > 0 && y.numbers.length > 0),
    otherColour: +(lacks('colour') === 2),
    otherFlavour: +(lacks('flavour') === 2),
    loneVariant: +(lacks('colour') + lacks('flavour') > 0),
    loneEdition: lacks('edition'),
    otherRecipe: +(lacks('edition') > 0 && [a, b].some(isSoldInBulk)),
    loneLack: +(lacks('lacked') > 0),
    accessory: Math.max(accessoryOf(a, b, x.missing), accessoryOf(b, a, y.missing)) * (1 - identity),
    sameBrand,
    otherBrand: a.brand.length > 0 && b.brand.length > 0 ? 1 - sameBrand : 0,
    sameSize: +(sizes === 'same'),
    priceGap: priceGap(a, b, sizes === 'other-pack'),
    sameGtin: +(hasGtins && a.item.gtin === b.item.gtin),
    otherGtin: +(hasGtins && a.item.gtin !== b.item.gtin && sizes !== 'other-pack'),
  };
}

const CONFLICTS = [
  'otherFlavour',
  'otherColour',
  'otherQuantity',
  'codeOfSeries',
  'swappedNumber',
  'otherValue',
  'otherTier',
] as const;

/** The names state different things, and no code that only these two items share says otherwise. */
function contradicts(signs: Signs, isFood: boolean): boolean {
  if (signs.sameGtin || signs.sameMpn > 0.5) return false;
  // Outside food, "orange" is a colour and "Apple" a maker.
  if (signs.mpnOfSeries || signs.otherModel || (signs.otherFlavour && isFood)) return true;
  return signs.sameCode < 1 && CONFLICTS.some((sign) => signs[sign] > 0);
}

/** Each has a brand that the other lacks, and they share no code. */
function isDoubted(a: Profile, b: Profile, signs: Signs): boolean {
  if (signs.sameGtin + signs.sameMpn + signs.partOfMpn + signs.sameCode + signs.partOfCode > 0) return false;
  const lacks = (other: Profile, terms: WeightedTerm[]) =>
    terms.length > 0 && terms.every(({ term }) => presenceOf(term, other.wording) === 0);
  // Outside groceries, a brand in a name is as often that of what the item works with.
  const brands = (one: Profile) =>
    one.brand.length === 0 && isSoldInBulk(one) ? one.namedBrands : one.brand;
  return lacks(a, brands(b)) && lacks(b, brands(a));
}

const SIGNS = Object.keys(WEIGHTS) as (keyof Signs)[];

export function compare(a: Profile, b: Profile): Pick<Candidate, 'evidence' | 'kind' | 'isDoubted'> {
  const signs = signsOf(a, b);
  const sum = SIGNS.reduce((total, sign) => total + WEIGHTS[sign] * signs[sign], 0);
  const evidence = contradicts(signs, [a, b].some(isSoldInBulk)) ? Math.min(sum, CONTRADICTED) : sum;
  // The length in a device's name is often of a part of it.
  const isSure = signs.sameGtin > 0 || (signs.sameMpn > 0.5 && a.size?.unit === 'm');
  const kind = isSure ? 'same' : (sizeRelation(a.size, b.size) ?? 'same');
  // Engines may differ in the last digits of a logarithm.
  return { evidence: Math.round(evidence * 1000) / 1000, kind, isDoubted: isDoubted(a, b, signs) };
}
