/** The lists of variants that Shopify and WooCommerce put in their pages. */
import type { Product } from '../../markup/product.ts';
import type { Page } from '../../page.ts';
import { offerIn } from './offer.ts';
import { type DataRecord, textIn } from './records.ts';

/** Each has the address that selects it. Themes repeat the list, so the fullest account of each comes first. */
export function variantsIn(
  records: readonly DataRecord[],
  isMain: (record: DataRecord) => boolean,
  page: Page,
): Product[] {
  const byAddress = new Map<string, Product>();
  for (const record of records) {
    const query = wooCommerceQuery(record) ?? (isMain(record) ? shopifyQuery(record) : undefined);
    const url = query && page.resolve(`${page.url.replace(/[?#].*/, '')}?${new URLSearchParams(query)}`);
    if (!url || byAddress.get(url)?.in_stock !== undefined) continue;
    const offer = offerIn(record, record.key === 'variants' ? 'cents' : 'units', page);
    if (offer.price) byAddress.set(url, { ...offer, url, sku: textIn(record.fields, ['sku']) });
  }
  return [...byAddress.values()];
}

/** Shopify counts in hundredths, even of a yen. */
function shopifyQuery({ key, fields }: DataRecord): string[][] | undefined {
  const id = textIn(fields, ['id']);
  const isShopify =
    key === 'variants' && ['option1', 'publictitle', 'compareatprice'].some((one) => fields.has(one));
  return isShopify && id ? [['variant', id]] : undefined;
}

function wooCommerceQuery({ key, fields }: DataRecord): string[][] | undefined {
  const attributes = fields.get('attributes');
  if (key !== 'productvariations' || !(attributes instanceof Map)) return undefined;
  return [...attributes].flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : []));
}
