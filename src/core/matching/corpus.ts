import { compareText } from '../compare-text.ts';
import type { MatchItem } from './matcher.ts';
import { codeTerm, codeText, type Term, termsOf } from './terms.ts';

/** An item, read. */
export interface Entry {
  item: MatchItem;
  /** The place of its source among the sources, the smallest first. */
  source: number;
  name: Term[];
  brand: Term[];
  mpn: Term | undefined;
  /** The numbers of the keys under which it is looked up. */
  keys: number[];
}

/** All items, and how common each key is among them. */
export interface Corpus {
  /** By source and id, so that nothing depends on the order in which they were given. */
  entries: Entry[];
  keyIds: Map<string, number>;
  /** By key: the items that have it. */
  counts: number[];
  /** By key: the most items of one source that have it. */
  repeats: number[];
  /** By key: the sources that have it. */
  sources: number[];
  /** The brands of one word. */
  brands: Set<string>;
}

const MAX_BRAND_TERMS = 6;
const STEM_LENGTH = 5;

export const brandTermsOf = (brand = '') => termsOf(brand).slice(0, MAX_BRAND_TERMS);

/** Shops put "n/a", "1" or "0000" where they know no part number. */
export function mpnTermOf(mpn = ''): Term | undefined {
  const text = codeText(mpn);
  const isJunk =
    text.length < 3 || /^(.)\1*$|^(?:none|null|unknown|generic|doesnotapply|notapplicable)$/.test(text);
  return isJunk ? undefined : codeTerm(text);
}

/** The key by which a term is counted. Words that differ in their endings share it. */
export const stemOf = ({ key, kind }: Term) => (kind === 'word' ? key.slice(0, STEM_LENGTH) : key);

/** A code is also looked up by its runs of digits and of letters, which stay when it is spelt another way. */
function keysOf(term: Term): string[] {
  if (term.kind === 'filler') return [];
  if (term.kind !== 'code') return [stemOf(term)];
  const { text } = term;
  const runs =
    text.match(/\d{3,}|[a-z]{3,}/g)?.map((run) => (run < 'a' ? run : run.slice(0, STEM_LENGTH))) ?? [];
  return [text, text.slice(0, text.search(/\d\D*$/) + 1 || undefined), ...runs];
}

export function corpusOf(items: readonly MatchItem[], onProgress: (share: number) => void): Corpus {
  const bySource = new Map<string, MatchItem[]>();
  for (const item of items) {
    const group = bySource.get(item.source);
    if (group) group.push(item);
    else bySource.set(item.source, [item]);
  }
  const groups = [...bySource].sort(([a, ofA], [b, ofB]) => ofA.length - ofB.length || compareText(a, b));
  const corpus: Corpus = {
    entries: [],
    keyIds: new Map(),
    counts: [],
    repeats: [],
    sources: [],
    brands: new Set(),
  };
  const { entries, keyIds, counts, repeats, sources } = corpus;
  const lastEntry: number[] = [];
  const inSource: number[] = [];
  const idOf = (key: string) => {
    const known = keyIds.get(key);
    if (known !== undefined) return known;
    keyIds.set(key, counts.length);
    for (const list of [repeats, sources, inSource]) list.push(0);
    lastEntry.push(-1);
    return counts.push(0) - 1;
  };
  groups.forEach(([, group], source) => {
    const firstEntry = entries.length;
    for (const item of group.sort((a, b) => compareText(a.id, b.id))) {
      const [name, brand, mpn] = [termsOf(item.name), brandTermsOf(item.brand), mpnTermOf(item.mpn)];
      if (brand.length === 1 && brand[0]?.kind === 'word') corpus.brands.add(brand[0].text);
      const texts = [...name, ...brand, ...(mpn ? [mpn] : [])].flatMap(keysOf);
      if (item.gtin) texts.push(item.gtin);
      const keys: number[] = [];
      for (const text of texts) {
        const key = idOf(text);
        const last = lastEntry[key] ?? -1;
        if (last === entries.length) continue;
        if (last < firstEntry) sources[key] = (sources[key] ?? 0) + 1;
        inSource[key] = last < firstEntry ? 1 : (inSource[key] ?? 0) + 1;
        repeats[key] = Math.max(repeats[key] ?? 0, inSource[key]);
        counts[key] = (counts[key] ?? 0) + 1;
        lastEntry[key] = entries.length;
        keys.push(key);
      }
      if (entries.push({ item, source, name, brand, mpn, keys }) % 2048 === 0)
        onProgress(entries.length / items.length);
    }
  });
  return corpus;
}

/** A few items say little of which words are common, so they count as part of this many more. */
const ASSUMED_ITEMS = 500;

/** Inverse document frequency, from near 0 for a key that all items have to 1. */
export function rarityOf({ entries, counts }: Corpus, key: number): number {
  const total = entries.length + ASSUMED_ITEMS;
  return Math.log(total / Math.max(2, counts[key] ?? 0)) / Math.log(total / 2);
}
