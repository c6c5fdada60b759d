/** The keys under which shops' scripts keep a product's facts, best first, in lower case and without separators. */
const listOf = (keys: string) => keys.split(/\s+/);

export const NAME = listOf('productname producttitle itemname contentname name title displayname subject');

export const PRICE =
  listOf(`finalprice currentprice saleprice salesprice sellingprice specialprice discountedprice offerprice
  unitsaleprice productsaleprice formatedactivityprice displayprice priceamount pricecents priceincents productprice itemprice
  price prices pricing priceinfo pricemoney pricerange formatedprice formattedprice`);

export const REGULAR_PRICE =
  listOf(`compareatprice displayregularprice regularprice originalprice oldprice wasprice listprice
  pricewithoutreduction list regular was rrp msrp mrp formatedprice price`);

/** Within a price that is an object. */
export const AMOUNT =
  listOf(`finalprice currentprice saleprice current sale sales now final withtax gross centamount decimalvalue amount value price
  minvariantprice minimumprice  formatted withouttax`);

export const CURRENCY = listOf(
  'currency currencycode pricecurrency currencyiso currencyunit productcurrency',
);

export const STOCK = listOf(
  'available isavailable instock isinstock availability availabilitystatus stockstatus',
);

/** An analytics event, a platform's settings or a price's empty element, which are about the page's product though they may not name it. */
export const OF_THE_PAGE =
  /^(?:detail|priceconfig|spconfig|jsonconfig|pricemodule|productattributes|priceslot)$/;

/** Analytics take prices in whole units, never in cents. */
export const ANALYTICS = listOf('itemname itemid contentname contentids contenttype ecommerce');
