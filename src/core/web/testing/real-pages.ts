import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { sharedData } from '../../testing/shared-data.ts';

const read = (file) => readFileSync(sharedData(`shop-pages/${file}`));

/** The benchmark's pages, each with the prices that its labels accept. */
export const realPages = () =>
  Object.entries(JSON.parse(read('expected.json').toString())).map(
    ([file, { url, price = [], availability }]) => ({
      file,
      url,
      shop: file.replace(/-\d+\.html\.gz$/, ''),
      html: gunzipSync(read(file)).toString(),
      accepted: price.map(Number),
      inStock: availability && availability[0] === 'InStock',
    }),
  );

/** The benchmark's F1: twice the right prices, over the prices given and the pages that have one. */
export function scoreOf(results) {
  const count = (holds) => results.filter(holds).length;
  const right = count(({ given, accepted }) => accepted.includes(Number(given)));
  const given = count((result) => result.given);
  const rounded = (share) => Number(share.toFixed(3));
  return {
    f1: rounded((2 * right) / (given + count(({ accepted }) => accepted.length > 0))),
    precision: rounded(right / given),
  };
}
