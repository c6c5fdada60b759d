/** The words around a price on a page, beyond those that a cell of a table may have. */
import { vocabulary } from '../../clean/words.ts';

/** Before a price that a maker or a catalogue names. */
export const LIST_PRICE =
  vocabulary(`unverb*, alter preis, preisempf*, streichpreis, listenpreis, prix public, prix barré, pvp, pvpr, precio de lista,
  precio lista, era, consigliato, precedente, meestal, veil, vejl, rek, norm, tavahind, ovh, poprzednia, katalogowa, doporučená, eredeti, prp,
  piyasa, αρχική, обычная, без скидки, стара, giá gốc, giá niêm yết, ราคาปกติ, بدلا من, قبل, במקום, 市价, 市價, 定價, 建議售價, 吊牌价, 希望小売, 정상가,
  stara, neupreis, prix catalogue, precio de catálogo, listaár, fogyasztói, listpris, liste fiyat*, καταλόγου, giá thị trường, giá cũ,
  市场价, 市場價, 시중가, מחיר רגיל, كان`);

/** Before a price that has replaced another. */
export const REDUCED =
  vocabulary(`sales price, web price, online price, internet price, onlinepreis, internetpreis, prix web, precio internet, precio web,
  網路價, discounted, reduced, promo price, aktionspreis, promotionnel, prix promo, rebajado, promocional, offerta,
  aanbieding*, actieprijs, tilbud*, kampanj*, tarjous*, soodus*, akciós, akciov*, akcijsk*, indirimli, προσφορ*, акци*, giá bán,
  khuyến mãi, ราคาพิเศษ, מבצע, الآن, 本店售价, 优惠价, 優惠價, 特別価格, 할인판매가`);

/** The last word before a price that is over. */
export const WAS = vocabulary('was, worth, statt, vorher, bisher, πριν, avant, antes, anziché, było, было');

/** Before an amount that the buyer is given, or that is no thing's price. */
export const REWARD = vocabulary(
  'you earn, cash back, späť na, zpět na, zwrot, кешбэк, кэшбэк, 還元, 적립금, salary, donated',
);

export const SAVING =
  vocabulary(`save, saving*, down by, reduced by, discount, rebate, cashback, sparen, spare, sparst, ersparnis, rabatt, économi*,
  remise, réduction, ahorr*, descuento, desconto, poupe, poupa, economize, risparmi*, sconto, bespaar*, korting, voordeel, spara, spar,
  säästä*, oszczędz*, taniej, ušetří*, ušetrí*, sleva, zľava, megtakarítás, economis*, reducere, kazanc*, κερδίζ*, όφελος, экономия,
  скидка, выгода, економія, знижка, hemat, tiết kiệm, ประหยัด, وفر, خصم, חיסכון, 节省, 節省, 立减, 現折, 割引, 値引, 적립`);

/** After an amount. */
export const OFF =
  vocabulary(`off, raised, discount, cashback, back, credit, gift card, voucher, coupon, rabatt, sparen, gespart, günstiger,
  gutschein, de réduction, de remise, offerts, d'éco*, de descuento, de dto, de desconto, di sconto, korting, taniej, indirim, 引き, 할인`);

export const DELIVERY =
  vocabulary(`shipping, pristatym*, piegād*, tarne, dostava, ships for, delivery, postage, p&p, freight, versand*, lieferung, lieferkosten, livraison, frais de port,
  expédition, envío*, despacho, entrega, frete, portes, spedizion*, consegna, verzend*, bezorg*, frakt, fragt, levering, leverans,
  toimitus*, dostaw*, wysyłk*, kurier*, doprav*, doručen*, poštovné, szállítás*, livrare, transport, kargo, μεταφορικά, αποστολή,
  доставк*, ongkir, vận chuyển, ค่าจัดส่ง, شحن, الشحن, توصيل, التوصيل, משלוח, 运费, 運費, 免運, 包邮, 送料, 配送料, 배송비`);

/** Before an amount that an order or a filter has as its limit. */
export const LIMIT =
  vocabulary(`over, above, under, below, up to, order of, orders of, spend, minimum, min, über, unter, bis zu, bestellwert,
  einkauf, plus de, moins de, jusqu'à, supérieur*, inférieur*, superior*, más de, mayores, hasta, acima de, compras, oltre, sopra, boven, över, yli,
  powyżej, nad, peste, felett, üzeri, άνω, свыше, при заказе, понад, 满, 滿`);

export const LIMIT_AFTER = vocabulary(
  `or more, and above, minimum, d'achat*, bestellwert, einkaufswert, üzeri, ve üzeri, felett, 以上, 未満, 이상`,
);

/** With "30", the lowest price of the last thirty days, which European shops must state. */
export const LOWEST = vocabulary(
  'lowest, niedrigst*, bestpreis, plus bas, más bajo, mais baixo, più basso, laagste, lägsta, najniższ*, nejnižší, najnižš*',
);

/** Before a price for an amount of something. */
export const UNIT_PRICE = vocabulary(
  'unit price, price per, grundpreis, preis pro, prix au, precio por, prezzo al, prijs per, jmf, jämförpris, cena za',
);

/** After "per", or a slash. */
export const USE = vocabulary(
  'wash*, load*, serving*, sheet*, tab, tablet*, capsule*, dose*, day, wl, waschladung*, lavage*, lavado*',
);

/** Before the price in a sentence. */
export const COSTS = vocabulary(
  'costs, priced at, price is, yours for, available for, sells for, kostet, coûte, cuesta, custa, costa, kost, kostar, kosztuje, стоит',
);

/** The last word before a price that is praised. */
export const ONLY = vocabulary(
  'only, just, today, seulement, solo, sólo, apenas, slechts, tylko, endast, всего',
);

export const FROM = vocabulary('from, ab, dès, partir, desde, da, vanaf, fra, från, od, de la, от, від');

export const FEE =
  vocabulary(`deposit, fee, fees, charges, warranty, protection, insurance, total, installation, gift wrap*, subtotal, cart,
  basket, pfand, gebühr*, garanti*, gwarancj*, záruk*, гаранти*, éco-part*, écotaxe, dont, warenkorb, panier, carrito, carrinho,
  carrello, winkelwagen, koszyk, košík, корзина, approx*, environ, aproximadamente, trade-in,
  surcharge, tax amount, zuschlag, mindermengen*, poplatek, poplatok, opłata`);

export const INSTALMENT =
  vocabulary(`instalment*, installment*, payments, interest-free, emi, financ*, finanz*, per month, monthly,
  klarna, afterpay, affirm, raten, monatsrate*, monatlich, mtl, mensualit*, fois, sans frais, cuota*, meses, sin interés, parcela*,
  sem juros, rate, rata, rat, raty, splát*, termijnen, delbetal*, taksit*, δόσεις, рассрочк*, кредит, cicilan, trả góp, 分期, 할부`);

/** A price that not everyone gets. */
export const CONDITION =
  vocabulary(`member*, club*, nectar price, loyalty, with card, with code, with coupon, with voucher, after coupon, after rebate,
  subscribe, subscription, autoship, auto-delivery, with prime, prime price, vip, mitglied*, mit code, mit gutschein, kundenkarte, spar-abo, adhérent*, fidélité,
  avec le code, socio*, con tarjeta, con cupón, com cupom, con codice, leden, medlem*, z kodem, z kartą, s kódem,
  s kartou, по карте, с картой, промокод*, 会员, 會員, 会員, 券后, 회원, 쿠폰`);

/** Opens the words after an amount that say for whom or when it holds. Tax and free delivery are for everyone. */
export const CONDITION_START =
  /^after$|^\(?(?:each )?(?:for|with|when|if|after|using|via|in (?:the|our|der)|on your|fur|mit|bei|pour|avec|para|con|com|met|для|при|с) (?!(?:vat|tax|iva|mwst|ust|tva|btw|ндс|free|gratis|envio|frete|livraison|one)(?!\p{L}))/u;

/** Before an amount that another seller, or a used copy, costs. */
export const OTHER_OFFERS = vocabulary(
  `used, pre-owned, refurbished, renewed, open box, other sellers, other offers, gebraucht, andere anbieter, d'occasion, reconditionné`,
);

/** A price for one way of paying. */
export const PAID_BY = vocabulary(
  'no pix, com pix, via pix, no boleto, à vista no, à vista com, transferencia, skonto, vorkasse, havale',
);

export const WITHOUT_TAX =
  vocabulary(`ex vat, ex. vat, exc vat, exc. vat, excl*, exkl*, ekskl*, ex tax, ex gst, + vat, +vat, plus vat,
  without vat, without tax, before tax, net, netto, ohne mwst, zzgl. mwst, zzgl. ust, ht, hors taxe*, sin iva, + iva, +iva, sem iva,
  s/iva, iva esclusa, senza iva, ex btw, ex. btw, ex moms, alv 0, bez dph, bez vat, bez pdv, nettó, fără tva, + kdv, χωρίς φπα,
  без ндс, без пдв, без ддс, 税抜, 税別, 本体, 未税, 未稅`);

export const BUY =
  vocabulary(`add to cart, add to basket, add to bag, add to trolley, add to shopping, add to my, add to order, buy, order now,
  place bid, warenkorb legen, in den warenkorb, in den einkaufswagen, kaufen, bestellen, au panier, acheter, j'achète, commander,
  al carrito, al carro, a la cesta, a la bolsa, comprar, ao carrinho, ao cesto, à sacola, al carrello, nel carrello, acquista, compra,
  in winkelwagen, in winkelmand*, aan winkelwagen, in mijn winkel*, koop, köp, kjøp, køb, i varukorg*, i kundvagn*, i handlekurv*,
  i kurv*, ostoskoriin, osta, ostukorvi, į krepšelį, grozam, do koszyka, kup, kupuję, do košíku, do košíka, koupit, kúpiť, kosárba,
  în coș, cumpără, u košaricu, v košarico, u korpu, kupi, sepete ekle, satın al, στο καλάθι, αγορά, в корзину, купить, в кошик,
  до кошика, купити, купи, в количката, ke keranjang, beli, vào giỏ, mua ngay, ใส่ตะกร้า, รถเข็น, ซื้อ, أضف إلى, اضف الى, أضف للسلة, إضافة إلى السلة,
  اشتر*, افزودن به سبد, הוסף לסל, הוספה לסל, カートに, かごに, 購入, 加入购物车, 加入購物車, 购买, 購買, 장바구니 담기, 구매하기, 바로구매`);

/** On a button that skips the cart. Themes leave it working when the product is sold out. */
export const BUY_NOW = vocabulary(
  'buy it now, buy now, buy with, sofort kaufen, jetzt kaufen, acheter maintenant, comprar ahora, comprar agora, acquista ora',
);

/** On a button that leads to other shops or to advice. */
export const BUY_ELSEWHERE = vocabulary(
  'where to buy, how to buy, why buy, wo kaufen, où acheter, dónde comprar, onde comprar, где купить',
);

/** Heads other products on a product's page, and a listing's own on a category's. */
export const ACCESSORIES = vocabulary('accessories, zubehör, accessoires, accesorios, accessori');

/** In place of a price that the shop shows only later. */
export const WITHHELD = vocabulary(
  'price in cart, price in basket, to see price*, to see our price, to see the price, to view price*, preis im warenkorb',
);

export const GONE =
  vocabulary(`no longer, discontinued, nicht mehr, n'est plus, ya no, não está mais, non è più, niet meer, niet langer,
  inte längre, ikke lenger, już nie, больше не, снят с`);

/** Heads a row of other products. */
export const OTHER_PRODUCTS =
  vocabulary(`related, similar, also like, also bought, also viewed, may like, might like, recommended,
  recommendations, recently viewed, bought together, alternatives, goes well with, pairs well with, complete the look, ähnliche, auch gefallen, kauften auch, empfehlungen, similaires,
  aimerez, relacionados, similares, semelhantes, puede interesar, correlati, simili, gerelateerde, vergelijkbare, liknande, podobne,
  polecane, podobné, hasonló, benzer, serupa, tương tự, مشابهة, 猜你喜欢, похожие, рекомендуем, схожі, 関連商品, おすすめ, 相关商品, 相關商品, 推荐, 推薦, 추천`);
