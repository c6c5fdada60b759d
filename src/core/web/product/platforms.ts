import type { Element } from 'domhandler';
import type { Page } from '../page.ts';
import { perPage } from './per-page.ts';

type Part = 'title' | 'price' | 'former';

/** The ids and classes by which the biggest platforms mark a product's parts. Pages are read without them too. */
const PLATFORMS: Record<string, Partial<Record<Part, string>>> = {
  amazon: {
    title: '#productTitle #ebooksProductTitle',
    price: `.priceToPay .apexPriceToPay #corePrice_feature_div #priceblock_ourprice #priceblock_dealprice
      #priceblock_saleprice #price_inside_buybox #newBuyBoxPrice #kindle-price #buyNewSection`,
    former: '.basisPrice .priceBlockStrikePriceString',
  },
  ebay: {
    title: '#itemTitle .x-item-title__mainTitle',
    price: '.x-price-primary #prcIsum #prcIsum_bidPrice #mm-saleDscPrc',
    former: '#orgPrc #mm-saleOrgPrc',
  },
  aliexpress: {
    title: '.product-title-text',
    price: '.product-price-current',
    former: '.product-price-original',
  },
  shopify: { title: '.product-single__title', price: '.price-item--sale' },
  woocommerce: { title: '.product_title' },
  prestashop: { price: '.current-price-value #our_price_display', former: '#old_price_display' },
  shopware: { title: '.product-detail-name', price: '.product-detail-price', former: '.list-price-price' },
  bigcommerce: { title: '.productView-title', price: '.price--main', former: '.price--rrp .price--non-sale' },
};

const PARTS = new Map(
  Object.values(PLATFORMS)
    .flatMap((parts) => Object.entries(parts))
    .flatMap(([part, marks]) => marks.split(/\s+/).map((mark) => [mark, part as Part])),
);

const CLASSES = [...PARTS.keys()].flatMap((mark) => (mark.startsWith('.') ? mark.slice(1) : []));
const CLASS = new RegExp(`(?:^| )(${CLASSES.join('|')})(?: |$)`);

/** The elements that a platform marks as a part of a product. */
export const platformPartsOn = perPage((page: Page) => {
  const parts = new Map<Element, Part>();
  for (const element of page.elements) {
    const { id, class: classes } = element.attribs;
    const mark = classes && CLASS.exec(classes)?.[1];
    const part = (id && PARTS.get(`#${id}`)) || (mark && PARTS.get(`.${mark}`));
    if (part) parts.set(element, part);
  }
  return parts;
});
