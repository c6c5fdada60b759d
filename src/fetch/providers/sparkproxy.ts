import type { Fetcher } from '../../core/fetching/fetcher.ts';
import { type Adapter, postJson } from './adapter.ts';
import type { Connection } from './connection.ts';
import { type Answer, decodeBody, isSuccess, jsonOf, retryAfterOf } from './http.ts';
import { pageOrRefusal, providerRefusal } from './refusals.ts';

/** It is asked for the page: its own extraction flattens `$13<sup>00</sup>`, and leaves nothing to check. */
export function sparkProxy({ render }: Fetcher, { name, key = '' }: Connection): Adapter {
  return {
    ask: ({ url, tier }) => ({
      path: '',
      ...postJson(
        { 'X-API-Key': key },
        { url, render_js: render, premium_proxy: tier > 0, transparent_status_code: true },
      ),
    }),
    read(answer, { url }) {
      if (!isFromSite(answer)) return { status: null, cost: 0, ...providerRefusal(name, answer) };
      const { status } = answer;
      return {
        status,
        cost: null,
        ...pageOrRefusal(status, decodeBody(answer), url),
        ...retryAfterOf(answer),
      };
    },
  };
}

/** No header says whether a status is the provider's or the page's. It is the page's if a page comes with it. */
function isFromSite(answer: Answer): boolean {
  const isHtml = /html/i.test(answer.headers.get('Content-Type') ?? '');
  return jsonOf(answer) === undefined && (isSuccess(answer.status) || (isHtml && answer.status >= 400));
}
