import { csv } from './harness.ts';

const GOODS = 'Flour Sugar Butter Eggs Coffee Cocoa Honey Pasta Lentils Oats Salt Vinegar'.split(' ');

/** Twelve groceries, each at its usual price as `change` leaves it. */
export const priceList = (name, change = (price, _index) => price, modified = 0) =>
  csv(
    [
      ['sku', 'name', 'price'],
      ...GOODS.map((good, index) => [
        `G${index}`,
        good,
        Number(change(2.49 + index * 1.3, index).toFixed(2)),
      ]),
    ],
    name,
    modified,
  );

export const times = (factor) => (price) => price * factor;
/** As another shop's prices are: some higher, some lower. */
export const scattered = (price, index) => price * (index % 2 ? 1.27 : 0.81);
export const firstAt = (amount) => (price, index) => (index === 0 ? amount : price);
