/** Tells an object that wraps a list of records from a record that has a list among its fields. */
import type { RawRecord } from '../../values.ts';
import { isRecord } from './parse.ts';

export const MAX_WRAPPER_DEPTH = 8;

const oneOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`, 'i');

const COLLECTION = oneOf(`
  .*products .*results .*listings items data records rows hits docs documents entries edges nodes list
  ads jobs articles productos produtos produkte produits prodotti produkty`);
const PART_OF_RECORD = oneOf(`
  .*variant.* variations .*offers skus sizes colou?rs options .*image.* photos pictures media gallery .*reviews
  comments attributes spec.* features tags categories breadcrumbs prices .*history related.* similar.* recommend.*`);
const ONLY_ON_RECORDS = oneOf(`
  (?:current_?|sale_?)?price precio pre[cç]o preis prix prezzo prijs cena sku gtin\\d* ean asin`);
const NAMES_A_RECORD = oneOf('(?:product_?)?(?:name|title|id|url) product handle nombre nome nom titel');
const ABOUT_A_PAGE = oneOf(`
  .*pag(?:e|es|ing|ination).* .*total.* .*count next.* prev.* has_?(?:more|next) .*cursor offset limit status.*
  success ok code message errors? meta.* _?links .*_at .*edAt .*date .*time.* store shop site source currency
  country locale query category version filters facets`);
const METADATA = oneOf('_?meta metadata');
/** Longer keys are data, not names, and not worth matching. */
const MAX_NAME_LENGTH = 64;
const COLLECTION_WEIGHT = 10;

export interface WrappedList {
  list: unknown[];
  /** The keys that lead to it. */
  keys: string[];
  /** The plain values beside the list, which hold for each of its records. */
  shared: RawRecord;
}

export interface Candidate {
  list: unknown[];
  /** The objects on the way to the list, outermost first, each with the key that leads on. */
  path: { holder: RawRecord; key: string }[];
}

/**
 * The lists of records that `value` wraps: none if it is a record itself. An object that is `alone` in its file
 * is taken for a wrapper unless it shows otherwise, and one among many for a record.
 * Only a list's length and first element are looked at, so an outline will do.
 */
export function wrappedLists(value: RawRecord, alone: boolean): WrappedList[] {
  const candidates = candidatesIn(value, []);
  if (candidates.length === 0) return [];
  const main = candidates.reduce((best, next) => (weightOf(next) > weightOf(best) ? next : best));
  const fields = new Set(fieldsOf(main));
  // Such as a list per category.
  const alike = alone ? candidates.filter((other) => other === main || isAlike(other, fields)) : [main];
  if (!isWrapped(main, alone)) return [];
  // The names of such lists may be dates or shops, and all that tells their records apart.
  const fork = main.path.findIndex(({ key }, depth) => alike.some(({ path }) => path[depth]?.key !== key));
  return alike.map(({ list, path }) => ({
    list,
    keys: path.map(({ key }) => key),
    shared: { ...(fork >= 0 && { list: path[fork]?.key }), ...sharedOn(path) },
  }));
}

const is = (kind: RegExp, key: string) => key.length <= MAX_NAME_LENGTH && kind.test(key);
export const namesACollection = (key: string) => is(COLLECTION, key);
export const namesARecord = (key: string) => is(NAMES_A_RECORD, key);
export const describesAPage = (key: string) => is(ABOUT_A_PAGE, key);
export const namesAField = (key: string) => is(NAMES_A_RECORD, key) || is(ONLY_ON_RECORDS, key);
const nameOf = ({ path }: Candidate) => path.at(-1)?.key ?? '';
const fieldsOf = ({ list }: Candidate) => Object.keys(list[0] ?? {});

/** Every list of objects in `holder`, however unlikely. */
export function candidatesIn(holder: RawRecord, above: Candidate['path'] = []): Candidate[] {
  const candidates: Candidate[] = [];
  for (const key in holder) {
    const value = holder[key];
    if (typeof value !== 'object' || value === null) continue;
    const path = [...above, { holder, key }];
    if (Array.isArray(value)) {
      const holdsRecords = value.length === 0 ? namesACollection(key) : isRecord(value[0]);
      if (holdsRecords) candidates.push({ list: value, path });
    } else if (isRecord(value) && path.length < MAX_WRAPPER_DEPTH) {
      for (const candidate of candidatesIn(value, path)) candidates.push(candidate);
    }
  }
  return candidates;
}

export function weightOf(candidate: Candidate): number {
  const cells = candidate.list.length * fieldsOf(candidate).length + 1;
  return namesACollection(nameOf(candidate)) ? cells * COLLECTION_WEIGHT : cells;
}

function isAlike(other: Candidate, fields: ReadonlySet<string>): boolean {
  const own = fieldsOf(other);
  const common = own.filter((field) => fields.has(field)).length;
  const isAside = is(PART_OF_RECORD, nameOf(other)) || is(ABOUT_A_PAGE, nameOf(other));
  return !isAside && common >= 2 && common >= 0.75 * Math.max(own.length, fields.size);
}

function isWrapped(candidate: Candidate, alone: boolean): boolean {
  const { path } = candidate;
  const beside = path.flatMap(({ holder, key }) => Object.keys(holder).filter((other) => other !== key));
  if (beside.some((key) => is(ONLY_ON_RECORDS, key))) return false;
  if (path.some(({ holder }) => /Product/.test(JSON.stringify(holder['@type'] ?? '')))) return false;
  const isPart = path.some(({ key }) => is(PART_OF_RECORD, key));
  if (isPart && beside.some((key) => is(NAMES_A_RECORD, key))) return false;
  if (alone) return true;
  const ownFields = beside.filter((key) => !is(ABOUT_A_PAGE, key)).length;
  return ownFields <= (namesACollection(nameOf(candidate)) && !isPart ? 2 : 0);
}

export function sharedOn(path: Candidate['path']): RawRecord {
  const members = path.flatMap(({ holder }) => {
    const own = Object.entries(holder);
    const nested = own.flatMap(([key, value]) =>
      is(METADATA, key) && isRecord(value) ? Object.entries(value) : [],
    );
    return [...nested, ...own];
  });
  return Object.fromEntries(members.filter(([, value]) => typeof value !== 'object' && value !== undefined));
}
