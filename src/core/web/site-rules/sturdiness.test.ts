import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { getOuterHTML, textContent } from 'domutils';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../testing/shared-data.ts';
import { Page } from '../page.ts';
import { ruleFrom } from '../testing/site-rules.ts';
import { hitOf, wholePage } from './apply.ts';
import { CANDIDATES } from './candidates.ts';

const BANNER = '<div class="promo"><span>Free delivery on orders over $35.00</span></div>';

/** Each is given the page with the price's element cut out, and that element. It gives a page and its price. */
const CHANGES = {
  banners: (put, own, price) => [put(own).replace(/<body[^>]*>|<\/h1>/g, (tag) => tag + BANNER), price],
  'new hashes': (put, own, price) => [
    put(own).replace(/ (?:class|id)="[^"]*"/g, (names) => names.replace(/\d/g, (digit) => (+digit + 3) % 10)),
    price,
  ],
  sale: (put, own, price) => {
    const lower = String(Math.ceil(price * 0.6) + 0.25);
    return [put(`<del>${own}</del> <ins>${lower} €</ins>`), lower];
  },
  'no price': (put) => [put(''), undefined],
};

test.skipIf(lacksSharedData || !process.env.LARDER_SOAK)(
  'a rule outlives changes to real pages',
  { timeout: 600_000 },
  () => {
    const labels = JSON.parse(readFileSync(sharedData('shop-pages/expected.json'), 'utf8'));
    const [counts, wrong] = [{}, []];
    for (const [file, { url, price: [label] = [] }] of Object.entries(labels)) {
      const page = new Page(gunzipSync(readFileSync(sharedData(`shop-pages/${file}`))).toString(), url);
      const [locator] = (label && ruleFrom(page, label)?.locators) || [];
      const hit = locator && hitOf(wholePage(page, {}), locator);
      if (!hit?.candidate.span || hit.candidate.element.name === 'h1') continue;
      const { element } = hit.candidate;
      const own = getOuterHTML(element);
      // A shop would change every repeat of the price too.
      for (const { amount, text, element: other } of CANDIDATES.text(page))
        if (
          Number(amount) === Number(hit.price) &&
          other !== element &&
          textContent(other).trim().length < text.length + 20
        )
          other.children = [];
      Object.assign(element, { name: 'cut-out', attribs: {}, children: [] });
      const [before, after] = getOuterHTML(page.document).split('<cut-out></cut-out>');
      for (const [name, change] of Object.entries(CHANGES)) {
        const [html, price] = change((part) => before + part + after, own, hit.price);
        const found = hitOf(wholePage(new Page(html, url), {}), locator)?.price;
        const isRight = Number(found ?? 0) === Number(price ?? 0);
        const outcome = isRight ? 'right' : found ? 'wrong' : 'none';
        counts[name] = { ...counts[name], [outcome]: (counts[name]?.[outcome] ?? 0) + 1 };
        if (outcome === 'wrong') wrong.push(`${file}, ${name}: ${found}`);
      }
    }
    console.info(counts);
    // Cutting the low end out of a range leaves its high end where the price was.
    expect(wrong).toEqual(['stockcenter.com.ar-1.html.gz, no price: 4059']);
    for (const { right, none = 0 } of Object.values(counts))
      expect(right / (right + none)).toBeGreaterThan(0.85);
  },
);
