import { Parser } from 'htmlparser2';
import { MAX_NESTING } from '../limits.ts';
import { stepOf } from './elements.ts';

const NOT_A_FEED =
  /^(?:html|svg|urlset|sitemapindex|schema|stylesheet|plist|workbook|worksheet|document-content)$/i;
const RECORD =
  /^(?:item|entry|offer|o|shopitem|row|record|listing|ad|article|artikel|product|produkt|produit|producto|prodotto)$/i;
export const PRICE = /price|preis|prix|precio|prezzo|preco|prijs|cena|cost/i;
export const NAME = /name|title|nazwa|nom|titel|titulo|^(?:id|sku|url|link|model|product)$/i;
/** Lists that come before the records in a shop's feed. */
export const ASIDE = /^(?:categor|currenc|delivery|shipping|image|author)/i;
const MAX_PATHS = 2000;
const MAX_OFFERED = 8;
const MAX_NAMED = 8;
/** As the last name in a path: any other element there that has a name and a price. */
export const OTHER_PRODUCTS = '*';

/** What the elements at one path hold. */
interface Outline {
  path: string;
  name: string;
  parent: Outline | undefined;
  count: number;
  attributes: Set<string>;
  children: Map<string, Outline>;
}

/** The dotted paths of the elements that could be the records, best first. The head may be cut anywhere. */
export function xmlRecordsPaths(head: string): string[] {
  if (!head.trimStart().startsWith('<')) return [];
  const outlines = outlinesOf(head);
  if (NOT_A_FEED.test(outlines[0]?.name ?? '')) return [];
  const found = outlines
    .map((outline) => ({ outline, merit: meritOf(outline) }))
    .filter(({ merit }) => merit > 0)
    .sort((a, b) => b.merit - a.merit)
    .map(({ outline }) => recordsPathOf(outline));
  // A Yandex catalogue's list of categories may be longer than the head.
  const expected = outlines[0]?.name === 'yml_catalog' ? ['yml_catalog.shop.offers.offer'] : [];
  return [...new Set([...expected, ...found])].slice(0, MAX_OFFERED);
}

function outlinesOf(head: string): Outline[] {
  const outlines: Outline[] = [];
  const roots = new Map<string, Outline>();
  const open: (Outline | undefined)[] = [];
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        const [name, parent] = [stepOf(tag), open.at(-1)];
        const siblings = open.length === 0 ? roots : parent?.children;
        let outline = siblings?.get(name);
        if (siblings && !outline && outlines.length < MAX_PATHS && open.length < MAX_NESTING) {
          const path = parent ? `${parent.path}.${name}` : name;
          outline = { path, name, parent, count: 0, attributes: new Set(), children: new Map() };
          siblings.set(name, outline);
          outlines.push(outline);
        }
        open.push(outline);
        if (!outline) return;
        outline.count++;
        for (const key in attributes) if (!/^(?:xmlns|xsi:)/.test(key)) outline.attributes.add(key);
        // A database's dump writes `<field name="price">`.
        if (/^(?:field|column)$/i.test(name) && attributes.name) parent?.attributes.add(attributes.name);
      },
      onclosetag: () => open.pop(),
    },
    { xmlMode: true },
  );
  parser.write(head);
  return outlines;
}

const fieldsOf = ({ attributes, children }: Outline) => [...attributes, ...children.keys()];
const repeats = ({ count, parent }: Outline) => count > (parent?.count ?? 1);
const isNamed = (outline: Outline) => fieldsOf(outline).some((field) => NAME.test(field));
const isPriced = (outline: Outline) =>
  fieldsOf(outline).some((field) => PRICE.test(field) && !holdsNames(outline.children.get(field)));
/** Unlike a price, a price list has named things in it. */
const holdsNames = (outline: Outline | undefined) =>
  outline !== undefined && (isNamed(outline) || [...outline.children.values()].some(isNamed));
const holdsPrice = (outline: Outline): boolean =>
  isPriced(outline) || [...outline.children.values()].some(holdsPrice);
const isProduct = (outline: Outline) =>
  isNamed(outline) && holdsPrice(outline) && (isPriced(outline) || RECORD.test(outline.name));

/** A catalogue may name each element by its kind of product, as `book` and `cd`, and the head may not show all. */
function recordsPathOf(outline: Outline): string {
  const { parent, path, name } = outline;
  if (!parent || !isProduct(outline)) return path;
  const isKind = !RECORD.test(name);
  const isAlike = (other: Outline) =>
    isProduct(other) && (isKind ? !ASIDE.test(other.name) : RECORD.test(other.name));
  const others = [...parent.children.values()].filter((other) => other !== outline && isAlike(other));
  const names = [outline, ...others.slice(0, MAX_NAMED)].map((one) => one.name).sort();
  return `${parent.path}.${[...names, ...(isKind ? [OTHER_PRODUCTS] : [])].join('|')}`;
}

function isPartOfProduct({ parent }: Outline): boolean {
  return parent !== undefined && (isProduct(parent) || isPartOfProduct(parent));
}

/** Zero for an element that cannot be a record. */
function meritOf(outline: Outline): number {
  const fields = fieldsOf(outline).length;
  const isCalledSo = RECORD.test(outline.name);
  const isPricedLeaf = outline.children.size === 0 && fields > 0 && isCalledSo;
  if ((fields < 2 && !isPricedLeaf) || !(repeats(outline) || isCalledSo || isProduct(outline))) return 0;
  const weights: [boolean, number][] = [
    [isProduct(outline), 16],
    [holdsPrice(outline), 8],
    [isCalledSo, 4],
    [repeats(outline), 6],
    [!isPartOfProduct(outline), 12],
    [!ASIDE.test(outline.name), 10],
  ];
  const size = Math.log2(outline.count * fields + 1) / 32;
  return weights.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), size);
}
