import { vocabulary } from './words.ts';

/** Before the price that is charged now. */
export const CURRENT =
  vocabulary(`now, sale, current, special, our price, your price, offer price, deal price, final,
  jetzt, nur, sonderpreis, aktueller, angebotspreis, maintenant, actuel, prix soldé, prix réduit, ahora, actual, oferta,
  por, agora, atual, ora, attuale, scontato, nu, voor, huidige, nå, nyt, teraz, aktualna, promocyjna, nyní, naše cena,
  akční, acum, şimdi, şu andaki, saat ini, сейчас, новая, текущая, со скидкой, 现价, 現價, 特价, 特價, 促销价, セール, 할인가, 판매가`);

/** Before a price that is not charged: an earlier one, or the maker's. */
export const FORMER =
  vocabulary(`was, regular, reg, list, original*, old, previous*, before, retail, rrp, msrp, mrp,
  m.r.p, compare, comparable, comp, estimated, est, valued, worth, market value, elsewhere, typical, statt, uvp, vorher, bisher, ehem*, ursprünglich*, normal*, regulär*, avant, au lieu de,
  ancien, initial, habituel, conseillé, antes, anterior, habitual, prima, anziché, invece di, listino, van, adviesprijs,
  oorspronkelijke, før, förr, ord, ordinarie, tidigare, było, regularna, najniższa, pierwotna, běžná, bežná, původn*,
  před slevou, vechi, eski, orijinal, asli*, было, старая, первоначальная, 原价, 原價, 定価, 通常, 参考, 정가, 소비자가`);

/** What a thing is said to be worth. It may stand on either side of its amount. */
export const WORTH = vocabulary('value, wert, warenwert, valeur, valore, t.w.v, waarde, wartość');

/** After an amount that is paid again and again. */
export const PER_PERIOD =
  /^(?:(?:\/|per |a |pro |im |par |al |por |ao |p\/|в )\s?(?:mo|m\b|mth|mes|mies|maand|mnd|md\b|man|w(?:ee)?k|woche|semaine|y(?:ea)?r|jahr|an|мес|月|월)|monthly|monatlich|mtl|mensu|mensil|miesiecznie|p\.?m\b)/u;

export const INSTALMENT =
  vocabulary(`instal*, payments, emi, financ*, raten, monatsrate*, monatlich, mtl, mensualit*, fois,
  cuotas, meses, parcelas, rate, rat, raty, termijnen, taksit*, рассрочк*`);

/** Beside the amount that is paid in place of instalments, or that they add up to. */
export const INSTEAD =
  vocabulary(`or, total*, full price, outright, cash, one-time, retail, oder, gesamt*, einmalig, ou,
  comptant, o, al contado, a vista, oppure, lub, eller, veya, или`);

/** Before an amount that goes with a price and is not one: a saving, a delivery charge, an instalment. */
export const ASIDE =
  vocabulary(`save, saving*, discount, coupon, rebate, deposit, shipping, delivery, postage,
  sparen, spare, ersparnis, rabatt, versand, pfand, économi*, remise, livraison, éco-part*, dont, ahorr*,
  descuento, envío, cuotas, desconto, frete, risparmi*, sconto, spedizione, bespaar, korting, oszczędzasz, dostawa,
  ušetříte, sleva, zľava, экономия, скидка, доставка, x de, payments of, instal*, 节省, 立减, 送料, 배송비`);

/** Before an amount that is the price only if the cell has no other. */
export const PER_PIECE = vocabulary('unit price, grundpreis, x');

/** After a saving or an instalment. */
export const ASIDE_AFTER =
  vocabulary(`off, discount, cashback, rabatt, sparen, gespart, de réduction, de remise,
  de descuento, de desconto, di sconto, korting, taniej, sem juros, sin interés, 引き, 할인`);

/** With these, "shipping" describes the price that follows and has no amount of its own. */
export const INCLUDED = vocabulary(
  'free, gratis, gratuit*, kostenlos*, darmow*, бесплатн*, 無料, 込, 무료, incl*, inkl*, with, con, com, after, zzgl, plus, subscribe',
);

/** Before an amount that is a condition of some offer. */
export const THRESHOLD =
  vocabulary(`orders over, orders above, orders of, on orders, shipping over, delivery over,
  shipping from, delivery from, versandkostenfrei ab, versand ab, livraison gratuite dès, livraison offerte dès`);

export const PRICE_NOUN =
  vocabulary(`price*, preis*, prix, precio*, preço*, prezz*, prijs, pris*, hinta, hind, kaina, cen*, ár, preț*,
  fiyat*, цен*, ціна, τιμή, harga, giá, ราคา, 价, 價, 価格, 가격, السعر, سعر, قیمت, מחיר`);

/** Other words that make a plain integer near them a price. */
export const PRICE =
  vocabulary(`cost*, from, start*, as low as, about, asking, only, just, total, each, ea, per, net, gross, inc*, exc*, vat, tax,
  gst, approx*, obo, ono, pcm, pw, negotiable, ab, ca, vb, inkl, zzgl, brutto, netto, partir, dès, ttc, ht,
  desde, iva, valor, da, vanaf, fra, från, alk*, od, kdv, стоимость, от, від, 税込, 税抜, 起, 부터`);

/** After a number that counts or measures something else. */
export const MEASURE =
  vocabulary(`x, ×, pc, pcs, pk, pack*, piece*, pair*, item*, unit*, set*, ct, count, left, sold,
  in stock, available, review*, rating*, star*, out of, day*, week*, month*, year*, hour*, hrs, min, point*, pts, g, gr,
  kg, mg, lb, lbs, oz, ml, cl, l, litre*, liter*, mm, cm, m, m2, km, ft, sq, sqft, inch*, gb, tb, mb, w, v, stk, stück,
  tage*, jours, días, szt, ks, шт, кг, г, мл, дн*, 個, 个, 件, 点, 日, 折, 割, 개, 일`);

/** In a cell that sends the buyer elsewhere, so that its digits are a telephone number. */
export const ENQUIRY =
  vocabulary(`call, phone, tel, contact*, request, enquir*, inquir*, whatsapp, anfrage, anrufen,
  demande, appel*, consult*, llam*, richiesta, aanvraag, zapytaj, звоните, запросу, 問い合わせ, 문의`);

export const FREE =
  vocabulary(`free, free of charge, no charge, gratis, gratuit*, kostenlos, kostenfrei, umsonst,
  zu verschenken, offert, za darmo, darmow*, bezpłatn*, zdarma, zadarmo, ingyenes, ilmainen, ücretsiz, bedava, δωρεάν,
  бесплатно, безкоштовно, безплатно, miễn phí, ฟรี, 免费, 免費, 無料, 무료, مجانا, مجاني, رایگان, חינם`);

/** May stand beside "free" without making it "free shipping". */
export const FREE_FILLER = /\b(?:price|now|for|only|it's|today|to play|download|preis|prix|precio)\b/g;

/** Between the two ends of a range. */
export const RANGE = /^(?:[-–—~〜]|to|and|bis|a|al|ate|hasta|tot|til|till|do|az|до|至|到|から)$/u;

/** After a price for an amount of something. */
export const PER_MEASURE =
  /^(?:\/|per |pro |je |par |por |al |za |за )\s?(?:\d|(?:kg|kilo|g|l|ml|lit|oz|fl|lb|m|ft|sq|count|100|кг|л)(?![a-z]{4}|o))/u;

/** After a price of fuel or power, which has three decimals. */
export const PER_FUEL = /^(?:\/|per |pro |le |el |al )\s?(?:l|ltr|lit(?:re|er|ro)|gal|gallon|kwh)(?![a-z])/;

/** Words that multiply the number before them, by their power of ten. */
export const MAGNITUDES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    2: '百 백',
    3: 'k thousand mil tys tsd тыс тис rb ribu nghìn ngàn bin هزار ألف 千 천',
    4: '万 萬 만',
    5: 'lakh lakhs lac lacs लाख',
    6: 'm mn million millions millionen millón millones milhão milhões milioni milyon mio mln млн jt juta tr triệu ล้าน میلیون مليون 百万 백만',
    7: 'cr crore crores करोड़ 千万 千萬 천만',
    8: '億 亿 억',
    9: 'bn billion mrd mld млрд miliar tỷ tỉ میلیارد',
  }).flatMap(([power, words]) => words.split(' ').map((word) => [word, Number(power)] as const)),
);
