import * as z from 'zod/mini';
import { absolute } from '../../core/web/page.ts';
import { type Adapter, PAGE_SECONDS, postJson } from './adapter.ts';
import type { Connection } from './connection.ts';
import { jsonOf } from './http.ts';
import type { Refusal } from './provider.ts';
import { pageOrRefusal, providerRefusal } from './refusals.ts';

const RATE_WINDOW_SECONDS = 60;

const scrapeSchema = z.object({
  success: z.literal(true),
  data: z.object({
    rawHtml: z.nullish(z.string()),
    metadata: z.object({
      statusCode: z.number(),
      url: z.nullish(z.string()),
      creditsUsed: z.nullish(z.number().check(z.gte(0))),
    }),
  }),
});

/** Firecrawl decides for itself whether to run a page's scripts, and charges the same either way. */
export function firecrawl(connection: Connection, isSelfHosted: boolean): Adapter {
  return {
    ask: ({ url, tier }) => ({
      path: '/scrape',
      ...postJson(connection.bearer, {
        url,
        formats: ['rawHtml'],
        onlyMainContent: false,
        // Otherwise a page up to two days old would be taken for today's.
        maxAge: 0,
        timeout: PAGE_SECONDS * 1000,
        // Otherwise a PDF is billed by its pages.
        parsers: [],
        ...(!isSelfHosted && { proxy: tier > 0 ? 'enhanced' : 'auto', storeInCache: false }),
      }),
    }),
    read(answer, { url }) {
      const scrape = scrapeSchema.safeParse(jsonOf(answer)).data?.data;
      // Among these are a 200 for an unknown host, and a 500 that may or may not be a missing page.
      if (!scrape) return { status: null, cost: 0, ...withWait(providerRefusal(connection.name, answer)) };
      const { rawHtml, metadata } = scrape;
      return {
        status: metadata.statusCode,
        cost: isSelfHosted ? 0 : (metadata.creditsUsed ?? null),
        ...pageOrRefusal(metadata.statusCode, rawHtml ?? '', absolute(metadata.url ?? undefined) ?? url),
      };
    },
  };
}

/** A browser cannot read Firecrawl's `Retry-After`, and a 429 may have none. Its text says how long to wait. */
function withWait(refusal: Refusal): Refusal {
  if (refusal.failure !== 'rate limited') return refusal;
  const stated = /retry after (\d+) ?s/i.exec(refusal.note)?.[1];
  // The stated wait is rounded down.
  return { retryAfterMs: 1000 * (stated ? Number(stated) + 1 : RATE_WINDOW_SECONDS), ...refusal };
}
