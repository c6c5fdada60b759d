import { textContent } from 'domutils';
import type { Page } from '../../page.ts';
import { ASIDE, PRICE } from '../element-names.ts';
import { namesOf } from '../names.ts';
import type { Regions } from '../regions.ts';
import { type Fields, type Literal, literalsIn } from './literals.ts';
import { nuxtArgumentsIn, nuxtDataIn } from './nuxt.ts';

/** An object in a page's scripts or data attributes. */
export interface DataRecord {
  /** By {@link keyOf} their keys. */
  fields: Fields;
  /** The key that it is under, or that its list is under. */
  key: string;
  parent: DataRecord | undefined;
  /** It is one of several in a list. */
  hasPeers: boolean;
}

const PRICED = /price|ViewContent/i;
const DATA_SCRIPT = /^$|^module$|javascript|^(?!.*ld\+).*json|magento/i;
/** Bounds the time that a page can cost. */
const MAX_CODE_LENGTH = 3_000_000;
/** What is under these keys is not the page's product. */
const ELSEWHERE =
  /related|recommend|similar|upsell|crosssell|accessor|impression|recent|bundle|suggest|alsob|carousel|cart|basket|shipping|delivery|warrant|addon|instal|filter|facet|sponsor/;

/** `sale_price`, `salePrice` and `data-sale-price` are one key. */
const keyOf = (name: string) => name.toLowerCase().replace(/^data-|[^a-z\d]/g, '');

/** Outer records come before those within them. */
export function recordsOn(page: Page, regions: Regions): DataRecord[] {
  const records: DataRecord[] = [];
  const visit = (value: Literal, key: string, parent?: DataRecord, hasPeers = false) => {
    if (typeof value === 'string' || ELSEWHERE.test(key)) return;
    if (Array.isArray(value)) {
      for (const member of value) visit(member, key, parent, value.length > 1);
      return;
    }
    const record = {
      fields: new Map([...value].map(([name, one]) => [keyOf(name), one])),
      key,
      parent,
      hasPeers,
    };
    // Facebook's pixel calls the price of the one product in view its value.
    const worth = record.fields.get('contenttype') === 'product' && record.fields.get('value');
    if (worth && !record.fields.has('price')) record.fields.set('price', worth);
    records.push(record);
    for (const [name, one] of record.fields) visit(one, name, record);
  };

  let room = MAX_CODE_LENGTH;
  const read = (code: string, key: string) => {
    if (code.length > room || !PRICED.test(code)) return;
    room -= code.length;
    for (const literal of literalsIn(code, PRICED, nuxtArgumentsIn(code))) visit(literal, key);
  };
  for (const element of page.elements) {
    if (element.name === 'script') {
      if (element.attribs.id === '__NUXT_DATA__')
        visit(nuxtDataIn(textContent(element).slice(0, MAX_CODE_LENGTH)) ?? '', '');
      else if (DATA_SCRIPT.test(element.attribs.type ?? '')) read(textContent(element), '');
      continue;
    }
    const data = Object.entries(element.attribs).filter(
      ([name, value]) => /^(?:data-|:)/.test(name) && value,
    );
    if (!data.some(([name, value]) => PRICED.test(name) || PRICED.test(value))) continue;
    const { isCard, isAmongOthers } = regions.of(element);
    if (isCard || isAmongOthers) continue;
    const isSlot =
      element.children.length === 0 && PRICE.test(namesOf(element)) && !ASIDE.test(namesOf(element));
    visit(
      new Map(data),
      isSlot && element.name !== 'input' && regions.isOwn(element) ? 'priceslot' : 'attributes',
    );
    for (const [name, value] of data) if (/^\s*[{[]/.test(value)) read(value, keyOf(name));
  }
  return records;
}

/** An inner object's field, by {@link keyOf} its key. */
export function fieldOf(value: Literal | undefined, key: string): Literal | undefined {
  if (!(value instanceof Map)) return undefined;
  for (const [name, one] of value) if (keyOf(name) === key) return one;
  return undefined;
}

/** The first of the keys that has a text. */
export function textIn(fields: Fields, keys: readonly string[]): string | undefined {
  return keys.map((key) => fields.get(key)).find((value) => typeof value === 'string' && value !== '') as
    | string
    | undefined;
}
