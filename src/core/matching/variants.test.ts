import { expect, test } from 'vitest';
import { nameDifferences } from './differences.ts';
import { catalogue } from './testing/catalogue.ts';
import { suggest } from './testing/sets.ts';

/** Where every other item has a partner, two that are left over are most easily taken for each other's. */
const { items: TWINS } = catalogue(9, 40, 40, 1);

function kindOf(a: string, b: string) {
  const items = [
    { id: 'a', source: 'small', name: a },
    { id: 'b', source: 'large', name: b },
  ];
  const { recommended, otherPacks } = suggest([...items, ...TWINS]);
  return [...recommended, ...otherPacks].find(({ itemIds }) => itemIds.join() === 'a,b')?.kind;
}

const isMarked = (a: string, b: string) =>
  nameDifferences({ name: a }, { name: b })
    .flat()
    .some(({ differs }) => differs);

test.each([
  ['Samsung Galaxy S21 128GB', 'Samsung Galaxy S21+ 128GB'],
  ['Google Pixel 8 128GB', 'Google Pixel 8a 128GB'],
  ['Nike Dri-FIT T-shirt size S', 'Nike Dri-FIT T-shirt size M'],
  ['Nike Dri-FIT T-shirt L', 'Nike Dri-FIT T-shirt XL'],
  ['Nike Dri-FIT T-shirt XL', 'Nike Dri-FIT T-shirt XXL'],
  ['Nike Dri-FIT T-shirt Large', 'Nike Dri-FIT T-shirt X-Large'],
  ['Levis 501 jeans small', 'Levis 501 jeans large'],
  ['Levis 501 jeans W32 L32', 'Levis 501 jeans W32 L34'],
  ['Apple iPhone 13 128GB', 'Apple iPhone 13 mini 128GB'],
  ['Apple iPhone 13 128GB', 'Apple iPhone 13 Pro 128GB'],
  ['Apple iPhone 13 Pro 128GB', 'Apple iPhone 13 Pro Max 128GB'],
  ['Apple iPhone 8 64GB', 'Apple iPhone 11 64GB'],
  ['Apple iPhone 6 64GB', 'Apple iPhone 6s 64GB'],
  ['Apple iPhone XR 64GB', 'Apple iPhone XS 64GB'],
  ['Apple iPhone X 64GB', 'Apple iPhone XS 64GB'],
  ['Samsung Galaxy S10 128GB', 'Samsung Galaxy S10e 128GB'],
  ['Samsung Galaxy S21 5G 128GB', 'Samsung Galaxy S21 FE 5G 128GB'],
  ['Apple AirPods', 'Apple AirPods Pro'],
  ['Apple MacBook Air 13 M2', 'Apple MacBook Pro 13 M2'],
  ['Nintendo Switch console', 'Nintendo Switch Lite console'],
  ['Xbox Series S console', 'Xbox Series X console'],
  ['MSI GeForce RTX 3060 Ventus', 'MSI GeForce RTX 3060 Ti Ventus'],
  ['Sapphire Radeon RX6700 Pulse', 'Sapphire Radeon RX6700 XT Pulse'],
  ['MSI GeForce RTX4070Ti Ventus', 'MSI GeForce RTX4070Ti Super Ventus'],
  ['Apple iPhone15Pro 128GB', 'Apple iPhone15Pro Max 128GB'],
  ['Roborock S8MaxV vacuum', 'Roborock S8MaxV Ultra vacuum'],
  ['Creality CR10S5 printer', 'Creality CR10S5 Pro printer'],
  ['Sony Alpha A7 III body', 'Sony Alpha A7 Mark IV body'],
  ['Canon EOS R6 body', 'Canon EOS R6 Mark II body'],
  ['Canon EOS 5D Mk II body', 'Canon EOS 5D MkIII body'],
  ['Technics SL-1200 turntable', 'Technics SL-1200 MK2 turntable'],
  ['Sony Alpha A7 III body', 'Sony Alpha A7 IV body'],
  ['Bose QuietComfort 35 headphones', 'Bose QuietComfort 35 II headphones'],
  ['Final Fantasy VII PS4', 'Final Fantasy VIII PS4'],
  ['Civilization V PC', 'Civilization VI PC'],
  ['Dark Souls PS4', 'Dark Souls III PS4'],
  ['Adidas Samba OG size 9', 'Adidas Samba OG size 10'],
  ['Adidas Samba OG EU 42', 'Adidas Samba OG EU 42.5'],
  ['Adidas Samba OG UK 9', 'Adidas Samba OG UK 9½'],
  ['Muga Rioja Reserva 2016 75 cl', 'Muga Reserva 2018 Rioja 75 cl'],
  ['Glenfiddich 12 year old 70 cl', 'Glenfiddich 15 year old 70 cl'],
  ['Solgar vitamin C tablets', 'Solgar vitamin D tablets'],
  ['Duracell Plus AA batteries', 'Duracell Plus AAA batteries'],
  ['Pampers Baby Dry size 4', 'Pampers Baby Dry size 4+'],
])('%s is not %s, and the difference is marked', (a, b) => {
  expect([kindOf(a, b), isMarked(a, b)]).toEqual([undefined, true]);
});

test.each([
  ['Samsung Galaxy S21+ 128GB', 'Samsung Galaxy S21 Plus 128GB'],
  ['Canon EOS R6 Mark II body', 'Canon EOS R6 Mk2 body'],
  ['Sony Alpha A7 III body', 'Sony Alpha A7 Mark III body'],
  ['Canon EOS 5D IV body', 'Canon EOS 5D Mk IV body'],
  ['Sony XR55A80K OLED TV', 'Sony XR55A80K TV'],
  ['Samsung QE55Q80A Ultra HD TV', 'Samsung QE55Q80A UHD TV'],
  ['Nike Dri-FIT T-shirt size M', 'Nike Dri-FIT T-shirt Medium'],
  ['Nike Dri-FIT T-shirt XXL', 'Nike Dri-FIT T-shirt 2XL'],
  ['Nike Dri-FIT T-shirt XL', 'Nike Dri-FIT T-shirt X-Large'],
  ['Final Fantasy VII PS4', 'Final Fantasy 7 PS4'],
  ['Heinz Beans 16 oz', 'Heinz Beans 454 g'],
  ['Apple iPhone 13 Pro 128GB', 'Apple iPhone 13Pro 128GB'],
  ['Apple iPhone 6s 64GB', 'Apple iPhone 6 S 64GB'],
])('%s is %s', (a, b) => {
  expect(kindOf(a, b)).toBe('same');
});

test.each([
  ['Heinz Beans 415 g', 'Heinz Beans 410 g'],
  ['Heinz Beans 15 oz', 'Heinz Beans 15.25 oz'],
])('within one system of units, %s is another pack than %s', (a, b) => {
  expect([kindOf(a, b), isMarked(a, b)]).toEqual(['other-pack', true]);
});
