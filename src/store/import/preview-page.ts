import { LarderError } from '../../core/errors.ts';
import { guessPage } from '../../core/formats/html/guess-page.ts';
import { recordsOf } from '../../core/formats/html/records.ts';
import { latestFor } from '../../core/judge/dates.ts';
import type { SiteRule, SiteRules } from '../../core/web/site-rules/rule.ts';

/** What a saved page would give, and the rule that its site has. `picked` stands in for that rule. It changes nothing. */
export async function previewPage(file: File, stored: SiteRules, picked?: { site: string; rule: SiteRule }) {
  const siteRules = picked ? new Map(stored).set(picked.site, picked.rule) : stored;
  const guess = await guessPage(file, { siteRules, latest: latestFor(Date.now()) });
  if (!guess) throw new LarderError('It is not a web page.');
  const { format, found } = guess;
  return { ...found, products: recordsOf(found, format), rule: siteRules.get(format.shop) };
}
