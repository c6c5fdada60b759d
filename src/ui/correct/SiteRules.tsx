import './correct.css';
import { X } from 'lucide-react';
import { describeLocator, siteNameOf } from '../../core/web/site-rules/describe.ts';
import type { SiteRule } from '../../core/web/site-rules/rule.ts';
import { countOf } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { changeSiteRule } from './correct-price.tsx';

export function SiteRules({ rules }: { rules: [site: string, rule: SiteRule][] }) {
  if (rules.length === 0) return null;
  return (
    <section className="card site-rules" aria-label="Price rules">
      <h2>Price rules</h2>
      <p className="muted">
        Larder learned these from your corrections. Where none fits a page, it asks rather than guess.
      </p>
      {rules.map(([site, rule]) => (
        <Rule key={site} site={site} rule={rule} />
      ))}
    </section>
  );
}

function Rule({ site, rule: { locators, currency } }: { site: string; rule: SiteRule }) {
  const { id } = useCollection();
  const parts = [
    ...locators.map((locator, index) => ({
      words: describeLocator(locator),
      note: (
        <>
          Such as <span className="amount">{locator.example}</span>. Picked on{' '}
          {countOf(Math.max(locator.pages.length, 1), 'page')}.
        </>
      ),
      without: { locators: locators.toSpliced(index, 1), currency },
    })),
    ...(currency
      ? [
          {
            words: `Prices are in ${currency}`,
            note: 'Unless their sign rules that out.',
            without: { locators },
          },
        ]
      : []),
  ];
  const remove = (rest: SiteRule) =>
    attempt('The rule was not removed', () =>
      changeSiteRule(
        id,
        { site, rule: parts.length > 1 ? rest : null },
        `A rule for ${siteNameOf(site)} was removed.`,
      ),
    );
  return (
    <div>
      <h3>{siteNameOf(site)}</h3>
      <ul>
        {parts.map(({ words, note, without }, index) => (
          <li key={index}>
            <span>
              {words}. <span className="muted">{note}</span>
            </span>
            <button
              type="button"
              className="button quiet"
              aria-label={`Remove from ${siteNameOf(site)}: ${words}`}
              title="Remove"
              onClick={() => remove(without)}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
