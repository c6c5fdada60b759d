import type { Attempt } from '../core/fetching/attempt.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import { type Logged, stamped } from '../core/fetching/log-lines.ts';
import { hash } from '../core/hashing.ts';
import { extract } from '../core/web/extract.ts';
import { linksOn } from '../core/web/links.ts';
import { obstacleOn } from '../core/web/obstacles.ts';
import { Page } from '../core/web/page.ts';
import { extractsRemotely } from './providers/open-provider.ts';
import type { Content } from './providers/provider.ts';
import type { Site } from './site.ts';

export interface Reading extends Logged {
  links: string[];
  /** After redirects. */
  finalUrl?: string;
}

/** The form in which a fetcher asks for pages. Fields that a provider extracted answer only the same rules. */
export function formOf(fetcher: Fetcher): string {
  const page = fetcher.render ? 'rendered' : 'plain';
  return extractsRemotely(fetcher) ? `${page}-${hash(JSON.stringify(fetcher.rules)).slice(0, 12)}` : page;
}

export const canUse = (fetcher: Fetcher, form: string) =>
  form === formOf(fetcher) || form === 'rendered' || (form === 'plain' && !fetcher.render);

/** What a fetcher's rules make of a reply. */
export function readReply(
  content: Content,
  about: Omit<Attempt, 'outcome' | 'records'>,
  { rules, follow }: Fetcher,
  identify: Site['identify'],
): Reading {
  const page = 'html' in content ? new Page(content.html, content.finalUrl) : undefined;
  const isFilled = (value: unknown) => (value ?? '') !== '';
  const found = page
    ? extract(page, rules)
    : 'fields' in content && Object.values(content.fields).some(isFilled)
      ? [content.fields]
      : [];
  // A challenge page has a heading too, which a rule could take for a product's name.
  const obstacle = page && obstacleOn(page);
  if (obstacle)
    return {
      attempt: { ...about, outcome: obstacle, records: 0, note: 'The site sent a challenge or a refusal.' },
      records: [],
      links: [],
    };

  const links = page && follow ? linksOn(page, follow) : [];
  const { item } = identify(about.url);
  const isOneItem = found.length === 1 && !rules.each;
  const records = found.map((record) => stamped(record, about, isOneItem ? item : undefined));
  const digest = hash(JSON.stringify(found.length > 0 ? found : links)).slice(0, 12);
  const isEmpty = found.length === 0 && links.length === 0;
  const note = rules.fields.length > 0 ? 'No rule matched.' : 'It has no product markup. Give it CSS rules.';
  const attempt: Attempt = isEmpty
    ? { ...about, outcome: 'empty', records: 0, note }
    : { ...about, outcome: 'ok', records: found.length, digest };
  return { attempt, records, links, finalUrl: page?.url };
}
