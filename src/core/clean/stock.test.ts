import { expect, test } from 'vitest';
import { readBoolean } from './boolean.ts';
import { readStock } from './stock.ts';

const list = (text) => text.trim().split(/\s*[|\n]\s*/);

test.each([
  ...list(`In stock | IN_STOCK | instock | https://schema.org/InStock | LimitedAvailability | schema:OnlineOnly | yes | 12 | 10+ | >5
    Only 3 left | Only 3 left in stock - order soon. | Only 3 left in stock order soon | In stock (22 available) | Stock: 5 | Available: true | Out of stock: no
    Almost sold out | In stock, no delivery fee | In stock (size M sold out) | Usually ships within 2 to 3 days  | Available from 3 sellers | Ships in 0-2 days | Low
    In stock. Sold by Acme | <b>In&nbsp;stock</b> | Availability: In stock | Not sold out | In stock: 1 | 3 sold, 5 available | More than 10 available / 25 sold
    Auf Lager | Sofort lieferbar | Nur noch 2 Stück | Lieferbar in 1-3 Werktagen | En stock | Plus que 2 en stock | Plus de 10 en stock | Disponible | Últimas unidades
    Em estoque | Disponível no estoque | Disponibilità immediata | Op voorraad | Nu op voorraad | Finns i lager | På lager | Varastossa | Dostępny | Skladem > 5 ks
    Raktáron | În stoc | Stokta var | ΔΙΑΘΕΣΙΜΟ | Есть в наличии | Осталось 2 шт. | В наявності | Còn hàng | Stok tersedia | มีสินค้า
    متوفر | במלאי | 有货 | 仅剩3件 | 在庫あり | 残り3点 | 재고 있음 | 품절임박 | ○ | △ | Sepete Ekle | Son 3 ürün | В корзину`),
  true,
  3,
])('%s is in stock', (raw) => expect(readStock(raw)).toBe(true));

test.each([
  ...list(`Out of stock | Not in stock | out-of-stock | OUT_OF_STOCK | http://schema.org/OutOfStock | SoldOut | PreOrder | BackOrder | no | 0 | -1
    Currently unavailable. | No longer available | Not currently in stock | This item isn’t available | 0 in stock | In stock: 0 | Stock: 0 | In stock (0)
    0 left | In stock: no | Out of stock: yes | Notify me when available | Back in stock soon | Available soon | Available for pre-order | No stock available
    Available from 1 May | Temporarily out of stock. We are working hard to be back in stock | Only 0 left | Availability: Out of stock | No items available
    Nicht auf Lager | Derzeit nicht verfügbar | Nicht mehr lieferbar | Ausverkauft | Bald wieder verfügbar | Rupture de stock | En rupture | ÉPUISÉ | Plus en stock
    N'est plus disponible | Hors stock | No disponible | No hay stock | Agotado | Sin existencias | Indisponível | Não disponível | Non disponibile | Niet op voorraad
    Tijdelijk uitverkocht | Ej i lager | Slut i lager | Ikke på lager | Ei varastossa | Niedostępny | Brak w magazynie | Není skladem | Nincs raktáron | Stoc epuizat
    Nu este în stoc | Stokta yok | Mevcut değil | Μη διαθέσιμο | Нет в наличии | Наличие: нет | Немає в наявності | Hết hàng | Stok habis | Tidak tersedia | สินค้าหมด
    غير متوفر | ناموجود | אזל מהמלאי | 暂时缺货 | 没有货 | 在庫なし | 在庫切れ | 일시품절 | 재고 없음 | स्टॉक में नहीं है | × | yok | Powiadom o dostępności`),
  false,
  0,
])('%s is out of stock', (raw) => expect(readStock(raw)).toBe(false));

test.each([null, undefined, '', 'N/A', 'unknown', []])('%j is unknown', (raw) =>
  expect(readStock(raw)).toBeNull(),
);

test.each(['Blue', 'Check availability', 'Sold by Acme', 'Only $12.99', '3 days', 'Ships from China', {}])(
  '%j is unreadable',
  (raw) => expect(readStock(raw)).toBeUndefined(),
);

test('a boolean is a yes or a no, and no other number or word', () => {
  expect(['True', 'YES', 'ja', 'Sí', 1, '1.0', '✔️'].map(readBoolean)).toEqual(Array(7).fill(true));
  expect(['FALSE', 'n', 'Não', 0, 'нет'].map(readBoolean)).toEqual(Array(5).fill(false));
  expect([2, 'maybe', '', 'None'].map(readBoolean)).toEqual([undefined, undefined, null, null]);
});
