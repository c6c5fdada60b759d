import type { Thing } from './thing.ts';

const PRODUCT = /^(?:(?:individual)?product|product(?:group|model)|someproducts|vehicle|car)$/;
/** These are products only where they are on offer. */
const WORK = /^(?:book|movie|musicalbum|videogame|softwareapplication|course)$/;
const OFFER = /^(?:aggregate)?offer$/;
const LIST = /^(?:itemlist|offercatalog)$/;
const OTHER_PRODUCTS = [
  'isrelatedto',
  'issimilarto',
  'isaccessoryorsparepartfor',
  'isconsumablefor',
  'hasvariant',
];

/** A product, and how a page's markup presents it. */
export interface Mention {
  thing: Thing;
  isListed: boolean;
  /** The markup calls it the subject of the page. */
  isMain: boolean;
}

const isProduct = (thing: Thing) => thing.is(PRODUCT) || (thing.is(WORK) && thing.has('offers'));

/** The products among some items, but for those that are only part of another's description. */
export function mentionsIn(outermost: readonly Thing[]): Mention[] {
  const [products, listed, main] = [new Set<Thing>(), new Set<Thing>(), new Set<Thing>()];
  const visit = (thing: Thing, inList: boolean) => {
    if (inList) listed.add(thing.definition ?? thing);
    if (thing.definition) return;
    if (isProduct(thing)) return void products.add(thing);
    for (const subject of thing.things('mainentity')) main.add(subject);
    passToProduct(thing);
    for (const [name, part] of thing.parts()) {
      if (!OTHER_PRODUCTS.includes(name)) visit(part, inList || thing.is(LIST) || name === 'itemlistelement');
    }
  };
  for (const thing of outermost) visit(thing, false);

  for (const product of products) {
    for (const group of product.things('isvariantof'))
      if (products.has(group)) group.add('hasVariant', product);
  }
  const others = new Set([...products].flatMap((product) => product.things(...OTHER_PRODUCTS)));
  const isMain = (thing: Thing) => main.has(thing) || thing.has('mainentityofpage');
  // Some templates close a product's element before its offer.
  const [only, another] = products;
  if (only && !another && !only.has('offers'))
    for (const offer of loneOffer(outermost)) only.add('offers', offer);
  const found = products.size > 0 ? [...products] : loneOffer(outermost);
  return found
    .filter((thing) => isMain(thing) || !others.has(thing))
    .map((thing) => ({ thing, isListed: listed.has(thing), isMain: isMain(thing) }));
}

/** An offer, or a list's entry, may be written around its product, and hold its price or its address. */
function passToProduct(thing: Thing): void {
  for (const product of thing.things('itemoffered')) product.add('offers', thing);
  for (const product of thing.things('item')) product.add('url', () => thing.text('url') ?? '');
}

/** Some pages mark up their price and nothing else. */
function loneOffer(outermost: readonly Thing[]): Thing[] {
  const offers = outermost.filter((thing) => thing.is(OFFER) && thing.has('price'));
  return offers.length === 1 ? offers : [];
}
