import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../testing/shared-data.ts';
import { Page } from '../page.ts';
import { readWith, ruleFrom } from '../testing/site-rules.ts';
import { hitOf, wholePage } from './apply.ts';
import { siteOf } from './rule.ts';

test.skipIf(lacksSharedData)('x', () => {
  const labels = JSON.parse(readFileSync(sharedData('shop-pages/expected.json'), 'utf8'));
  const pages = Object.entries(labels).map(([file, { url, price }]) => ({ file, url, prices: price ?? [], page: new Page(gunzipSync(readFileSync(sharedData(`shop-pages/${file}`))).toString(), url) }));
  const out = []; const n = {};
  for (const from of pages) {
    const rule = from.prices[0] && ruleFrom(from.page, from.prices[0]);
    if (!rule) { out.push(`NORULE ${from.file} ${from.prices}`); continue; }
    for (const to of pages.filter((p) => siteOf(p.url) === siteOf(from.url))) {
      const l = rule.locators[0];
      const price = hitOf(wholePage(to.page, {}), l)?.price;
      const o = !price ? (to.prices.length ? 'none' : 'rightnone') : to.prices.map(Number).includes(Number(price)) ? 'right' : 'wrong';
      const k = (to === from ? 'self ' : '') + o; n[k] = (n[k] ?? 0) + 1;
      if (!o.startsWith('right')) out.push(`${k} ${from.file} -> ${to.file} ${price} ${to.prices}`);
      if (to === from && process.env.V?.split(',').some(v => from.file.startsWith(v))) out.push(`   ${from.file} ${l.source} ${l.near.join(' ')} | ${l.unlike} | ${l.floor.toFixed(2)} ${l.roles} ${JSON.stringify(l.place) ?? ''}`.slice(0, 330));
    }
  }
  console.log(out.join('\n'), n);
});
