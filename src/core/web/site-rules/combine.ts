import { jsonOf } from '../../clean/json.ts';
import { MAX_LOCATORS, MAX_PAGES, type PriceLocator, type SiteRule } from './rule.ts';

const idOf = ({ source, near, isForCards }: PriceLocator) => jsonOf([source, near, isForCards ?? false]);

/**
 * Two devices' changes to one rule. Corrections of different pages add up. Where both corrected one page, or settled the
 * currency, ours counts.
 */
export function combinedRules(base: SiteRule | undefined, ours: SiteRule, theirs: SiteRule): SiteRule {
  const [before, mine, others] = [base, ours, theirs].map(
    (rule) => new Map(rule?.locators.map((locator) => [idOf(locator), locator])),
  );
  const pickedIn = (side: typeof before, id: string) =>
    side?.get(id)?.pages.filter((page) => !before?.get(id)?.pages.includes(page)) ?? [];
  const owners = new Map(
    [others, mine].flatMap((side) =>
      [...(side?.keys() ?? [])].flatMap((id) => pickedIn(side, id).map((page) => [page, id] as const)),
    ),
  );
  const locators = [...new Set([...ours.locators, ...theirs.locators].map(idOf))].sort().flatMap((id) => {
    const versions = [mine, others].flatMap((side) => side?.get(id) ?? []);
    const [locator] = versions.toSorted((a, b) => (jsonOf(a) < jsonOf(b) ? -1 : 1));
    const isRemoved = before?.has(id) && versions.length < 2;
    const all = [...new Set(versions.flatMap(({ pages }) => pages))].sort();
    const pages = all.filter((page) => (owners.get(page) ?? id) === id).slice(-MAX_PAGES);
    if (!locator || isRemoved || (all.length > 0 && pages.length === 0)) return [];
    const { fillsGap, ...rest } = locator;
    return {
      ...rest,
      pages,
      ...(versions.every((one) => one.fillsGap) && { fillsGap }),
      ...(versions.some((one) => one.isMarkupWrong) && { isMarkupWrong: true }),
    };
  });
  const currency = ours.currency === base?.currency ? theirs.currency : ours.currency;
  const kept = locators.toSorted((a, b) => b.pages.length - a.pages.length).slice(0, MAX_LOCATORS);
  return { locators: locators.filter((one) => kept.includes(one)), ...(currency && { currency }) };
}
