/** What shops call the parts of a listing, in its text and in the names of its elements. */
import { vocabulary } from '../../clean/words.ts';
import { nameList } from '../product/names.ts';

export const NEXT =
  vocabulary(`next, load more, show more, view more, more products, more results, weiter, nächste*, vor,
  mehr laden, mehr anzeigen, suivant*, voir plus, siguiente*, ver más, cargar más, próxim*, seguinte, ver mais, successiv*, avanti,
  prossim*, volgende, nästa, neste, næste, næsta, seuraava*, järgmine, kitas, nākam*, następn*, dalej, další, ďalš*, nasledujúc*,
  következő, următo*, înainte, sljedeć*, sledeć*, naslednj*, naprej, sonraki, ileri, επόμεν*, далее, дальше, вперед, вперёд, след*,
  показать еще, наступн*, далі, напред, berikutnya, selanjutnya, seterusnya, tiếp, trang sau, ถัดไป, التالي*, بعدی, הבא, अगला, 次へ,
  次の, 次ページ, 下一页, 下一頁, 下页, 下頁, 다음`);

/** With these, "next" or an arrow is about something other than the next page. */
export const NOT_NEXT =
  vocabulary(`prev*, back, first, last, end, zurück, vorherige*, letzte*, précédent*, derni*, anterior*,
  últim*, precedent*, vorige, laatste, föregående, sista, forrige, poprzedni*, ostatni*, předchozí, poslední, назад, пред*, послед*,
  前へ, 前の, 最後, 上一页, 上一頁, 이전, product, item, slide*, image, photo, picture, post, article, category, review*, day, step, delivery,
  produkt, artikel, bild, produit, producto, produto, prodotto, товар, einkaufen`);

export const PAGER = nameList(
  'pagina*, pager*, paging, pages, page numbers, page nav*, page link*, page list',
);
export const CURRENT = nameList('current*, active, selected');
export const CAROUSEL = nameList(
  '*carousel*, *slider*, *slideshow*, swiper*, slick*, owl, splide*, glide*, flickity*',
);

/** Parts of a page whose products are never its listing's. */
export const APART =
  nameList(`nav, footer, dialog, *navbar*, mega menu*, sub menu, main menu, dropdown menu, mini cart*,
  mini basket*, header cart, cart drawer, cart item*, cart list, cart preview, cart dropdown, cart notification, shopping cart, block cart,
  side cart, basket item*, related*, *recommend*, up sell*, cross sell*, xsell, similar*, recently*, recent view*, last viewed, viewed,
  also, bought together, predictive search`);

/** Parts that seldom hold a page's listing. A wrapper of the listing may be named after one, as `has-sidebar` is. */
export const MARGIN = nameList(
  'aside, header, side bar, menu, cart, basket, modal, popup, drawer, best seller*',
);

export const SEEN_BEFORE =
  vocabulary(`recently, last viewed, you viewed, you looked, browsing history, your cart, your basket,
  your bag, zuletzt, kürzlich, récemment, recientemente, recentemente, di recente, recent bekeken, laatst bekeken, senast, nyligen, nylig,
  ostatnio, naposledy, недавно, вы смотрели, 最近, 최근`);

export const FEATURED = nameList('feature*, hero, spotlight, highlight*');
export const NAME = nameList('*title*, *name*, heading, titre, titel, nombre, nome');
export const NOT_NAME = nameList(
  'button, btn*, brand*, vendor, manufacturer, badge*, rating*, review*, categor*, swatch*, seller, sr only, visually hidden',
);
export const SOLD_OUT = nameList('sold out, out of stock');

export const SORTING =
  vocabulary(`sort by, sort:, sorting, sortieren, sortierung, trier, ordenar, ordina, sorteer*, sorteren,
  sortera, sorter, sortuj, řadit, seřadit, sırala*, сортир*, 並び替え, 排序, 정렬`);

/** Shortly before the amounts of a price filter. */
export const FILTERING =
  vocabulary(`filter*, filtr*, price range, highest price, max, preisspanne, höchste preis, fourchette,
  plus élevé, rango, más alto, фильтр*`);
