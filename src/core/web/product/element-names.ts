/** What shops call the parts of a page, in the words of {@link namesOf}. */
import { nameList } from './names.ts';

export const PRICE =
  nameList(`*price*, *preis*, prix*, *precio*, preco*, *prezz*, *prijs*, pris, cena*, ceny, pret, *fiyat*,
  hinta, harga, gia, prc*, cost, money, amount, valor`);

export const CENTS = nameList(
  'sup, small, cent*, *decimal*, dec, fraction*, penn*, pence, minor, kop*, super*',
);

export const STRUCK =
  nameList(`*strike*, *line through*, *crossed*, cross out, barre*, *tachado*, *barrat*, *slashed*,
  *streich*`);

export const CURRENT =
  nameList(`ins, current*, final*, sale, sales, sale price, special*, now, new price, price new, actual*, our price,
  offer price, deal price, selling, to pay, main price, price main, price primary, discounted, promo price, best price`);

export const FORMER =
  nameList(`old*, *old price*, *price old*, was, was price, regular price, price regular, price item regular, list price, price list, original*,
  orig, compare*, before, previous*, prev, rrp, msrp, mrp, uvp, retail price, standard price, price standard, normal price,
  price normal, market price, full price, initial price, antes, anterior, ancien, vecchio, eski*, stara`);

/** Unlike a regular price, this is not charged even where it stands alone. */
export const OLD = nameList('old price, price old, was price, price was');

/** An amount that goes with a price. */
export const ASIDE =
  nameList(`save, saving*, you save, economy, shipping*, ship, delivery, postage, freight, versand*, frete,
  instal*, monthly, month, financ*, credit, leasing, emi, klarna, afterpay, affirm, parcel*, cuota*, rata, raty, coupon,
  voucher, cashback, points, reward*, member*, club, loyalty, subscri*, warrant*, insurance, deposit, eco tax, eco part*, fee,
  per unit, price per, ppu, grundpreis, approx*, converted, tier*, subtotal`);

export const WITHOUT_TAX = nameList(
  'ex vat, exc vat, excl, excluding, ex tax, no tax, without tax, no vat, net, netto, ht',
);

export const FRAME_TAG = /^(?:nav|dialog|select)$/;

/** The frame of a site. */
export const FRAME =
  nameList(`main nav, site footer, *navbar*, navigation, *menu, mini cart*, mini basket*, header cart, cart drawer,
  cart total, top bar, site header, announcement*, usp*, newsletter, cookie*, breadcrumb*, filter*, facet*, refine*, price slider`);

/** These are part of the frame too, unless they are named for a price. */
export const REMARKS = nameList('modal, popup, dialog, popover, tooltip, reviews, comment*');

export const OTHER_PRODUCTS =
  nameList(`related*, *recommend*, reco, recs, up sell*, cross sell*, xsell, similar*, recent*,
  also, accessor*, suggest*, sponsor*, carousel, bought together, best seller*, product card, product tile, product list,
  product grid, add on*, comparison`);

export const TITLE = nameList(
  'product name, product title, item name, item title, goods name, prod name, page title, page heading',
);

export const LOGO = nameList('*logo*, site title, site name, branding');

export const BUY = nameList(
  '*add to cart*, *add to basket*, *add to bag*, add cart, buy now, buy button, btn buy, btn cart',
);

export const BUTTON = nameList('button, *btn*');

/** A class that hides an element on screens of every size. */
export const HIDDEN = /(?:^|\s)(?:hidden|hide|is-hidden|d-none|[a-z]{1,3}-hidden|ng-hide|invisible)(?:\s|$)/;
export const SHOWN_AT_SOME_SIZE = /(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid|table)|visible-(?:md|lg)/;
