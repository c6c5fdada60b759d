import { expect, test } from 'vitest';
import { PAGE, pageIn } from './messages.ts';

const SHOP = 'https://shop.example';
const read = (more, origin = SHOP) =>
  pageIn({ origin, data: { type: PAGE, html: '<p>', url: `${SHOP}/mug`, ...more } }, 5);

test("a page is taken with the browser's origin and Larder's time, and other messages are ignored", () => {
  expect(read({ time: 1, origin: 'https://bank.example' })).toEqual({
    html: '<p>',
    url: `${SHOP}/mug`,
    origin: SHOP,
    time: 5,
  });
  expect(read({ type: 'resize' })).toBeUndefined();
  expect(pageIn({ origin: SHOP, data: null }, 5)).toBeUndefined();
});

test.each([
  [{ url: 'https://other.example/mug' }, SHOP, "another site's"],
  [{ url: `${SHOP}.other.example/mug` }, SHOP, "another site's"],
  [{ url: `${SHOP}@other.example/mug` }, SHOP, "another site's"],
  [{ url: `blob:${SHOP}/1` }, SHOP, "another site's"],
  [{ url: 'file:///mug.html' }, 'null', 'not come from a web site'],
  [{ html: {} }, SHOP, 'not a page'],
  [{ html: ' '.repeat(10_000_001) }, SHOP, 'larger than'],
])('a message that is no page of its sender is refused (%#)', (more, origin, reason) => {
  expect(() => read(more, origin)).toThrow(reason);
});
