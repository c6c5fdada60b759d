import { decodeHTMLStrict } from 'entities';
import { cleanText } from '../../../clean/text.ts';
import { merged, type Product } from '../../markup/product.ts';
import type { VariantChooser } from '../../markup/variants.ts';
import type { Layout } from '../layout.ts';
import { likenessTo } from '../likeness.ts';
import { statedTitlesOn, subjectOf } from '../title.ts';
import * as keys from './keys.ts';
import { offerIn } from './offer.ts';
import { type DataRecord, recordsOn, textIn } from './records.ts';
import { variantsIn } from './variants.ts';

export interface EmbeddedProduct {
  product: Product;
  /** It is the variant that the address names. */
  isNamed: boolean;
  /** All of the product's, if it is one of them. */
  variants?: Product[];
}

const LEAST_LIKENESS = 0.6;
/** Under a product, these hold its own price. */
const TERMS =
  /^(?:variants|skus|offers?|selectedvariant|mastervariant|selectedorfirstavailablevariant|buybox|items)$/;

/** The page's product as its scripts and data attributes describe it, unless they disagree on its price. */
export function embeddedProductOn(
  { page, title, regions }: Layout,
  chooser: VariantChooser,
): EmbeddedProduct | undefined {
  const records = recordsOn(page, regions);

  const titles = title ? [title.name] : statedTitlesOn(page).flatMap((one) => [one, subjectOf(one)]);
  const measures = titles.map(likenessTo);
  const likenessOf = (record: DataRecord): number => {
    const name = nameIn(record);
    const own = name === undefined ? 0 : Math.max(0, ...measures.map((likeness) => likeness(name)));
    if (record.parent && TERMS.test(record.key)) return Math.max(own, once(record.parent));
    // A neighbour in a list may differ from the product by one word.
    if (record.hasPeers) return own === 1 ? own : 0;
    // A shell may have only the shop's name as its title.
    if (!title && record.key === 'product' && record.parent?.key === 'pageprops')
      return Math.max(own, LEAST_LIKENESS);
    return name === undefined && isOfThePage(record) ? LEAST_LIKENESS : own;
  };
  const known = new Map<DataRecord, number>();
  const once = (record: DataRecord) => {
    const likeness = known.get(record) ?? likenessOf(record);
    known.set(record, likeness);
    return likeness;
  };
  const priced = records.filter(({ fields }) => keys.PRICE.some((key) => fields.has(key)));
  const best = priced.reduce((most, record) => Math.max(most, once(record)), LEAST_LIKENESS);
  const own = priced.filter((record) => once(record) === best);
  const name = own
    .map((record) => nameIn(TERMS.test(record.key) && record.key !== 'items' ? record.parent : record))
    .find(Boolean);

  const variants = variantsIn(priced, (record) => once(record) === best, page);
  const variant = chooser.choose(variants);
  if (variant)
    return {
      product: { ...variant, name, url: undefined },
      isNamed: chooser.named(variants).length > 0,
      variants,
    };

  const offers = own
    .map((record) => offerIn(record, isAnalytics(record) ? 'units' : 'unknown', page))
    .filter(({ price }) => price);
  const formerPrices = new Set(offers.map((offer) => Number(offer.regular_price)));
  const current = offers.filter(({ price }) => !formerPrices.has(Number(price)));
  if (new Set(current.map(({ price }) => Number(price))).size === 1)
    return { product: merged([{ name }, ...current]), isNamed: false };
  return name === undefined ? undefined : { product: { name }, isNamed: false };
}

function nameIn(record: DataRecord | undefined): string | undefined {
  const name = record && textIn(record.fields, keys.NAME);
  return name && cleanText(decodeHTMLStrict(name.slice(0, 300)));
}

/** Shopify's own summary of the page is a `product` with variants and no name. */
function isOfThePage({ key, parent, fields }: DataRecord): boolean {
  return (
    keys.OF_THE_PAGE.test(key) || parent?.key === 'detail' || (key === 'product' && fields.has('variants'))
  );
}

function isAnalytics(record: DataRecord | undefined): boolean {
  return (
    record !== undefined &&
    (keys.ANALYTICS.some((key) => record.fields.has(key)) || isAnalytics(record.parent))
  );
}
