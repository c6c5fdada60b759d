import type { PriceLocator } from './rule.ts';

/** Where a locator looks, in words. */
export function describeLocator({ source, near, place, isInCents, isForCards }: PriceLocator): string {
  const after = (prefix: string) => near.find((one) => one.startsWith(prefix))?.slice(prefix.length);
  const names = near.flatMap((one) => /^(?:[#.]|\[[^=]*=)([^\]]+)/.exec(one)?.[1] ?? []);
  const name = names.find((one) => /pri[cjsx]|pre[ci]/i.test(one)) ?? names[0];
  const [label, ending, key] = ['label:', 'after:', 'key:'].map(after);
  const subjects = {
    text: near.includes('first') ? 'The first amount below the title' : 'The amount',
    number: 'The number',
    attribute: `The attribute “${key}”`,
    script: `The value “${key}” in a script's data`,
    markup: 'The price in the product markup',
  };
  const details = [
    label ? `after “${label}”` : ending && `before “${ending}”`,
    name && `in the part named “${name}”`,
    isForCards && 'of each product in a listing',
  ];
  const notes = [place && `number ${place.index + 1} of ${place.of} alike`, isInCents && 'in cents'];
  return [[subjects[source], ...details].filter(Boolean).join(' '), ...notes.filter(Boolean)].join(', ');
}

/** Saved pages that have no address are read under a host that cannot exist. */
export const isNameless = (site: string) => site.endsWith('.invalid');

export const siteNameOf = (site: string) => (isNameless(site) ? 'a shop with no address' : site);
