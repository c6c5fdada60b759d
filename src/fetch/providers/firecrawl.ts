import * as z from 'zod/mini';
import { absolute } from '../../core/web/page.ts';
import { type Adapter, PAGE_SECONDS, postJson } from './adapter.ts';
import type { Connection } from './connection.ts';
import { jsonOf } from './http.ts';
import { pageOrRefusal, providerRefusal } from './refusals.ts';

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
        // By default Firecrawl switches to its more expensive proxy without asking.
        ...(!isSelfHosted && { proxy: tier > 0 ? 'enhanced' : 'basic', storeInCache: false }),
      }),
    }),
    read(answer, { url }, expectedCost) {
      const scrape = scrapeSchema.safeParse(jsonOf(answer)).data?.data;
      // Among these are a 200 for an unknown host, and a 500 that may or may not be a missing page.
      if (!scrape) return { status: null, cost: 0, ...providerRefusal(connection.name, answer) };
      const { rawHtml, metadata } = scrape;
      return {
        status: metadata.statusCode,
        cost: isSelfHosted ? 0 : (metadata.creditsUsed ?? expectedCost),
        ...pageOrRefusal(metadata.statusCode, rawHtml ?? '', absolute(metadata.url ?? undefined) ?? url),
      };
    },
  };
}
