import type { Element } from 'domhandler';
import { cleanUrl } from '../../clean/url.ts';
import type { Product } from '../markup/product.ts';
import type { Page } from '../page.ts';
import { lineageOf } from '../product/elements.ts';
import type { Candidate } from './candidates.ts';

/** Tells which of a listing's products an amount goes with: the only one that the nearest linking block links to. */
export function ownerFinder(
  page: Page,
  products: readonly Product[],
): (one: Candidate) => Product | undefined {
  const byUrl = new Map(
    products.flatMap((product) => (product.url ? [[cleanUrl(product.url), product]] : [])),
  );
  const owners = new Map<Element, Product | 'several'>();
  for (const link of page.select('a')) {
    const product = byUrl.get(cleanUrl(page.resolve(link.attribs.href) ?? ''));
    for (const block of product ? lineageOf(link) : []) {
      const owner = owners.get(block);
      if (!product || owner === product || owner === 'several') break;
      owners.set(block, owner ? 'several' : product);
    }
  }
  return ({ element }) => {
    const owner = (element ? lineageOf(element) : []).map((block) => owners.get(block)).find(Boolean);
    return owner === 'several' ? undefined : owner;
  };
}
