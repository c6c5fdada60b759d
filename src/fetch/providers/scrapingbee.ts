import type { Fetcher } from '../../core/fetching/fetcher.ts';
import { absolute } from '../../core/web/page.ts';
import { type Adapter, PAGE_SECONDS } from './adapter.ts';
import type { Connection } from './connection.ts';
import { decodeBody, numberIn, retryAfterOf } from './http.ts';
import { pageOrRefusal, providerRefusal } from './refusals.ts';

const [PREMIUM, STEALTH] = [1, 2];
/** The stealth proxy takes no `timeout`. */
const STEALTH_SECONDS = 140;

export function scrapingBee({ render }: Fetcher, connection: Connection): Adapter {
  return {
    ask({ url, tier }) {
      const query = new URLSearchParams({
        url,
        // The stealth proxy is sold only with rendering.
        render_js: String(render || tier === STEALTH),
        premium_proxy: String(tier === PREMIUM),
        stealth_proxy: String(tier === STEALTH),
        transparent_status_code: 'true',
        ...(tier !== STEALTH && { timeout: String(PAGE_SECONDS * 1000) }),
      });
      const seconds = tier === STEALTH ? STEALTH_SECONDS : undefined;
      if (!connection.isCrossOrigin) return { path: `/?${query}`, seconds, headers: connection.bearer };
      // A header would need a preflight, which ScrapingBee is not known to answer.
      query.set('api_key', connection.key ?? '');
      return { path: `/?${query}`, seconds };
    },
    read(answer, { url }) {
      const { status, headers } = answer;
      const cost = numberIn(answer, 'Spb-cost');
      // This header shows that the site was reached. Its value is the first hop's status, which may be a redirect.
      if (!headers.has('Spb-initial-status-code'))
        return { status: null, cost: cost ?? 0, ...providerRefusal(connection.name, answer) };
      const finalUrl = absolute(headers.get('Spb-resolved-url') ?? undefined) ?? url;
      return {
        status,
        cost: cost ?? null,
        ...pageOrRefusal(status, decodeBody(answer), finalUrl),
        ...retryAfterOf(answer, 'Spb-retry-after'),
      };
    },
  };
}
