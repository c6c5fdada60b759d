import * as z from 'zod/mini';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import { type Adapter, postJson } from './adapter.ts';
import type { Connection } from './connection.ts';
import { type Answer, decodeBody, isSuccess, jsonOf, retryAfterOf } from './http.ts';
import type { Content, Refusal } from './provider.ts';
import { pageOrRefusal, providerRefusal, siteRefusal } from './refusals.ts';

const extractionSchema = z.object({ extracted: z.record(z.string(), z.unknown()) });

/** Only the text of a selector's first match has a known syntax in `extract_rules`, and links need the page. */
export function extractsRemotely({ provider, rules, follow }: Fetcher): boolean {
  return (
    provider === 'sparkproxy' &&
    !follow &&
    !rules.each &&
    rules.fields.length > 0 &&
    rules.fields.every(({ selector, attribute, list }) => selector.trim() && !attribute && !list)
  );
}

export function sparkProxy(fetcher: Fetcher, { name, key = '' }: Connection): Adapter {
  const rules = extractsRemotely(fetcher)
    ? Object.fromEntries(fetcher.rules.fields.map((field) => [field.name, field.selector]))
    : undefined;

  /** No header says whether a status is the provider's or the page's. It is the page's if content comes with it. */
  function fromSite(answer: Answer, url: string): Content | Refusal | undefined {
    const json = jsonOf(answer);
    const fields = rules && extractionSchema.safeParse(json).data?.extracted;
    if (fields) return isSuccess(answer.status) ? { fields } : siteRefusal(answer.status);
    const isHtml = /html/i.test(answer.headers.get('Content-Type') ?? '');
    const isPage = json === undefined && (isSuccess(answer.status) || (isHtml && answer.status >= 400));
    return isPage ? pageOrRefusal(answer.status, decodeBody(answer), url) : undefined;
  }

  return {
    ask: ({ url, tier }) => ({
      path: '',
      ...postJson(
        { 'X-API-Key': key },
        {
          url,
          render_js: fetcher.render,
          premium_proxy: tier > 0,
          transparent_status_code: true,
          extract_rules: rules,
        },
      ),
    }),
    read(answer, { url }, cost) {
      const result = fromSite(answer, url);
      if (result) return { status: answer.status, cost, ...result, ...retryAfterOf(answer) };
      return { status: null, cost: 0, ...providerRefusal(name, answer) };
    },
  };
}
