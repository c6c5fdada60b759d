/** The small differences between two names that make another model or size. */
import type { Profile, WeightedTerm } from './profile.ts';
import { EXACT, presenceOf } from './spelling.ts';
import type { Term } from './terms.ts';
import { CLOTHING_SIZES, PACKAGING, TIERS } from './vocabulary.ts';

type Terms = readonly WeightedTerm[];

const isBareNumber = ({ kind, unit }: Term) => kind === 'number' && !unit;
const isNumber = ({ term }: WeightedTerm) => isBareNumber(term);
const isYear = ({ term }: WeightedTerm) => isBareNumber(term) && /^(?:19|20)\d\d$/.test(term.text);
const isLetter = ({ term: { kind, text, isRoman } }: WeightedTerm) =>
  isRoman || (kind === 'word' && text.length < 4 && /^(?:x?[a-z]|aaa?)$/.test(text));
const isClothingSize = ({ term }: WeightedTerm) => CLOTHING_SIZES.has(term.key);
const isIn = (term: Term | undefined, { wording }: Profile) => !!term && presenceOf(term, wording) === EXACT;

const follows = (term: Term | undefined, first: Term | undefined, { name }: Profile) =>
  name.some((one) => one.term.key === term?.key && one.before?.key === first?.key);

/** Each name has its own value for one thing: "size 9" and "size 10", "S" and "XL", "vitamin C" and "vitamin D". */
export const hasOtherValue = (ours: Terms, theirs: Terms) =>
  (ours.some(isClothingSize) && theirs.some(isClothingSize)) ||
  (ours.some(isYear) && theirs.some(isYear)) ||
  followSameTerm(ours.filter(isNumber), theirs.filter(isNumber)) ||
  followSameTerm(ours.filter(isLetter), theirs.filter(isLetter));

const followSameTerm = (ours: Terms, theirs: Terms) =>
  ours.some(({ before }) => before && theirs.some((other) => other.before?.key === before.key));

/** "XR55A80K" names one product, where "S21" and "RX6700" name a family. */
const isWholeCode = (term: Term | undefined) => term?.kind === 'code' && !/^\D*\d+\D?$/.test(term.text);

/** A tier's word that only says what the product is: "mini box", "Ultra HD", "XR55A80K OLED". */
const describes = ({ term, before, after }: WeightedTerm) =>
  PACKAGING.has(after?.text ?? '') ||
  /^(?:ultra hd|mini led|super amoled)$/.test(`${term.text} ${after?.text}`) ||
  (/^(?:oled|air|slim)$/.test(term.text) && isWholeCode(before));

/** A tier or a generation that follows a word which the other name has too: "AirPods Pro", "Rocky II". */
export const additionsTo = (other: Profile, missing: Terms) =>
  missing.filter((one) => {
    const { term, before, after } = one;
    const isTier = TIERS.has(term.text) && !describes(one);
    // "A7 Mark III" is "A7 III".
    const isGeneration = term.isRoman || (term.key === 'mk' && !follows(after, before, other));
    return (isTier || isGeneration) && isIn(before, other);
  });

/** The addition is to a model's number or code: "13 mini", "S21+", "R6 Mark II". */
export const extendsNumber = ({ before }: WeightedTerm) =>
  !!before && (isBareNumber(before) || before.kind === 'code');

/** "8a" where the other has "8", or "S10e" for "S10". On a longer code, one more letter is often a colour or a region. */
export function hasLetterMore(own: Profile, other: Profile): boolean {
  return own.name.some(({ term, before }) => {
    if (term.kind !== 'code' || term.text.length > 4 || !/\d[a-z]$/.test(term.text) || isIn(term, other))
      return false;
    const stem = term.text.slice(0, -1);
    return other.name.some((one) => one.term.key === stem && one.before?.key === before?.key);
  });
}
