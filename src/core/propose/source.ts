import { hostOf } from '../clean/url.ts';
import { says, wordsBeyond } from './labels.ts';
import type { Place } from './places.ts';
import { bestOf, shareOf } from './stats.ts';

const MAX_SHOPS = 40;
/** A chain has a few branches behind one site, where a marketplace has many sellers. */
const MAX_SHOPS_ON_ONE_HOST = 8;

/** The place that names the shop, as opposed to one of a marketplace's sellers. */
export function chooseSource(places: readonly Place[]): Place | undefined {
  const links = places.find(({ meaning }) => meaning === 'url')?.texts ?? [];
  const hosts = new Set(links.map((link) => hostOf(link)).filter(Boolean)).size;
  const limit = hosts === 1 ? MAX_SHOPS_ON_ONE_HOST : Math.max(MAX_SHOPS, hosts);
  const candidates = places.filter(
    (place) =>
      !place.meaning &&
      namesAShop(place) &&
      place.filled >= 0.95 &&
      place.distinct <= limit &&
      groupsRecords(place),
  );
  return bestOf(candidates, ({ label }) => (says(label, 'id') ? 0 : 1));
}

function namesAShop({ label, field, texts }: Place): boolean {
  const onlyThat =
    says(label, 'source') &&
    wordsBeyond(label, 'source', 'name', 'id', 'url').every((word) => /^(d[aeou]|del|la|of)$/.test(word));
  const pages = shareOf(texts, (text) => /\/\/[^/]+\/./.test(text));
  return onlyThat && ['text', 'url', 'number'].includes(field.type) && pages < 0.5;
}

/** In a list of shops, each shop is an item. */
function groupsRecords({ distinct, texts }: Place): boolean {
  return distinct <= Math.max(MAX_SHOPS_ON_ONE_HOST, texts.length / 2);
}
