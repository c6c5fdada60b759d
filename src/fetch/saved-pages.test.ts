import { expect, test } from 'vitest';
import { stampPage } from '../core/formats/html/stamp.ts';
import { openFetcher } from './testing/fetching.ts';

const saved = (url) =>
  new File(
    [
      stampPage(
        '<h1>Product 1</h1><p class="price">$12.50</p><button>Add to cart</button>',
        `${url}?utm_source=mail`,
        Date.UTC(2023, 11, 1),
      ),
    ],
    'page.html',
  );

test.each(['saved', 'fetched'])(
  'a page that is both saved and fetched is one item, when it is %s first',
  async (first) => {
    const save = (larder, shop) => larder.addUnaided(saved(shop.urlOf('p1')));
    const larder = await openFetcher({}, { size: 1, ...(first === 'saved' && { before: save }) });
    await larder.run();
    if (first === 'fetched') await save(larder, larder.shop);
    expect(await larder.prices('items')).toEqual([10.99]);
    expect(await larder.prices()).toEqual([12.5, 10.99]);
  },
);
