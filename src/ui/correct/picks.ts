import { fetching } from '../../client/fetching.ts';
import type { PageInQuestion, PickedPrice, PriceChoice } from '../../core/web/site-rules/choice.ts';
import { siteOf } from '../../core/web/site-rules/rule.ts';

/** What the user chose in the picker. Unlike the rule that follows from it, it holds for any collection. */
export interface PricePick {
  /** Tells picks apart without comparing their pages. */
  id: string;
  page: PageInQuestion;
  choice: PriceChoice;
  /** The currency, if the user has chosen one. */
  settled: string | undefined;
}

/** By site, the collection's present rule with the picks added in order. The id is undefined for a new collection. */
export async function rulesAfter(
  collectionId: string | undefined,
  picks: readonly PricePick[],
): Promise<Map<string, PickedPrice>> {
  const stored = new Map(collectionId && picks.length > 0 ? await fetching.listSiteRules(collectionId) : []);
  const bySite = new Map<string, PickedPrice>();
  for (const { page, choice, settled } of picks) {
    const site = siteOf(page.url);
    const earlier = bySite.get(site);
    const picked = await fetching.pickPrice(page, earlier?.rule ?? stored.get(site), choice, settled);
    bySite.set(site, { ...picked, formerCurrency: earlier?.formerCurrency ?? picked.formerCurrency });
  }
  return bySite;
}

export async function storePicks(collectionId: string, picks: readonly PricePick[]): Promise<void> {
  for (const { site, rule, formerCurrency } of (await rulesAfter(collectionId, picks)).values())
    await fetching.setSiteRule(collectionId, { site, rule, formerCurrency });
}
