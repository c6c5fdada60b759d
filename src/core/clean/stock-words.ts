import { vocabulary } from './words.ts';

export const IN_STOCK =
  vocabulary(`in stock, instock, on stock, stocked, available, low stock, limited stock, limited availability,
  limited quantity, low in stock, stock low, few left, last one, last item*, last few, on hand, in store only, online only,
  add to cart, add to basket, add to bag, buy now, ships, dispatched, ready to ship, selling fast, made to order,
  auf lager, am lager, an lager, ab lager, lagernd, vorrätig, verfügbar, lieferbar, erhältlich, versandfertig, versandbereit, in den warenkorb,
  en stock, disponible*, dispo, stock limité, stock faible, derniers articles, dernières pièces, expédié, ajouter au panier,
  en existencia*, con stock, hay stock, hay existencias, últimas unidades, última unidad*, añadir al carrito, agregar al carrito, añadir a la cesta, inmediata,
  em estoque, em stock, disponível, disponíveis, pronta entrega, adicionar ao carrinho, aggiungi al carrello,
  disponibil, disponibile, disponibili, in magazzino, immediata, ultimi pezzi,
  op voorraad, voorradig, leverbaar, beschikbaar, in winkelwagen, i lager, på lager, tillgänglig, tilgjengelig, tilgængelig, varastossa, saatavilla,
  dostępny, dostępna, dostępne, w magazynie, na stanie, do koszyka, do košíku, sepete ekle, в корзину,
  skladem, skladom, na sklade, dostupn*, raktáron, készleten, elérhető,
  în stoc, pe stoc, stoc limitat, na zalihi, na zalogi, na stanju, stokta, mevcut, stok var, διαθέσιμ*, σε απόθεμα,
  в наличии, на складе, доступен, доступно, есть, мало, много, заканчивается, в наявності, є, наличен, в наличност,
  tersedia, ready stock, ada stok, còn hàng, có sẵn, มีสินค้า, พร้อมส่ง, متوفر, متاح, موجود, במלאי, זמין, उपलब्ध, स्टॉक में,
  有货, 有貨, 现货, 現貨, 有库存, 有庫存, 库存充足, 库存紧张, 在庫あり, 在庫有, 在庫わずか, 在庫僅少, 残りわずか, 販売中, 即納, カートに入れる, 加入购物车,
  재고 있음, 재고있음, 구매 가능, 구매가능, 판매중, 판매 중`);

/** An order for later counts as out of stock, since the shop cannot send the thing now. */
export const OUT_OF_STOCK =
  vocabulary(`out of stock, outofstock, oos, no stock, sold out, soldout, sold, unavailable, discontinued,
  backorder*, back order*, onbackorder, preorder*, pre order*, presale, pre sale, coming soon, notify me, email me, email when,
  when available, when in stock, waitlist, awaiting stock, restocking, reserved, ended, expired, none left, stock out,
  ausverkauft, vergriffen, verkauft, vorbestell*, nachbestellt, rupture, épuisé*, indisponibl*, précommande, vendu*, réapprovisionnement,
  agotad*, sin stock, sin existencias, fuera de stock, preventa, próximamente, vendid*, avísame,
  esgotad*, indisponív*, sem estoque, sem stock, fora de estoque, pré venda, avise me, esaurit*, terminato, preordin*, in arrivo,
  uitverkocht, geen voorraad, slut, slutsåld, utsolgt, udsolgt, tomt, loppu, loppuunmyyty,
  niedostępn*, brak, wyprzedan*, przedsprzedaż, powiadom, gelince haber ver,
  vyprodán*, vypredan*, nedostupn*, na objednávku, elfogyott, készlethiány,
  epuizat, indisponibil*, rasprodan*, razprodan*, tükendi, tükenmiş, εξαντλ*, распродан*, закончил*, отсутству*, недоступ*,
  под заказ, предзаказ, ожидается, снят с, продано, відсутн*, закінчив*, під замовлення, очікується, изчерпан*,
  habis, kosong, hết hàng, tạm hết, หมด, ไม่มีสินค้า, نفد*, نفذ*, ناموجود, אזל, חסר,
  缺货, 缺貨, 无货, 無貨, 没货, 没有货, 没有库存, 沒有庫存, 无库存, 無庫存, 库存不足, 售罄, 售完, 下架, 预售, 預購, 補貨中, 无现货, 没有现货,
  在庫なし, 在庫無, 在庫切れ, 在庫がありません, 在庫ありません, 品切, 売り切れ, 売切, 完売, 入荷待ち, 入荷予定, 販売終了, 予約, 取り寄せ, 欠品, 取り扱いできません,
  품절, 매진, 재고 없음, 재고없음, 판매 종료, 판매종료, 판매 중지, 판매중지, 판매 중단, 판매중단, 구매 불가, 구매불가, 입고 예정, 입고예정`);

/** Before a statement, these reverse it. */
export const NEGATION =
  vocabulary(`not, no, non, never, isn't, aren't, nicht, kein*, pas, plus, hors, não, niet, geen, inte, ej, ikke, ei,
  nie, není, neni, nejsou, nincs, nem, nu este, nu e, nu mai, nije, nema, ni, δεν, μη, не, нет, немає, нема, няма, tidak, belum, không,
  غير, ليس, לא, אין`);

/** After a statement, these do. */
export const NEGATION_AFTER = vocabulary('yok*, değil, nicht, niet, нет, немає, नहीं');

/** With these words, "available" means available later. */
export const LATER =
  vocabulary(`soon, shortly, available from, available on, available again, in stock on, in stock from, expected, due, will be,
  bald, demnächst, in kürze, voraussichtlich, lieferbar ab, verfügbar ab, bientôt, prochainement, disponible à partir,
  disponible le, pronto, em breve, a breve, binnenkort, snart, wkrótce, brzy, скоро`);

/** With these words, "sold out" means nearly sold out. */
export const NEARLY =
  vocabulary(`almost, nearly, fast ausverkauft, bald, presque, bientôt, casi, quase, quasi, bijna, snart, nästan,
  prawie, téměř, почти, 即将, 即將, 임박, 間近, ใกล้`);

/** Beside a number, these make it the count in stock. */
export const QUANTITY =
  vocabulary(`left, remaining, only, stock, qty, quantity, inventory, availability, unit*, pcs, piece*, item*,
  noch, stück, stk, bestand, lagerbestand, reste*, plus que, pièce*, queda*, unidad*, resta*, estoque, pezz*, rimast*, disponibilità, son, nog, stuks,
  kvar, st, kpl, szt*, ks, db, buc, adet, шт*, остал*, остаток, залиш*, sisa, stok, 残り, 在庫, 仅剩, 僅剩, 库存, 庫存, 件, 남음, 재고`);
