import { bearerOf, json, loopback } from './loopback.ts';
import type { Shop } from './shop.ts';

const KNOWN = ['url', 'formats', 'maxAge', 'timeout', 'onlyMainContent', 'parsers', 'proxy', 'storeInCache'];

const PDF_PAGES = 40;

const failure = (status: number, error: string, code?: string) =>
  json(status, { success: false, code, error });

/** Like the real one, it serves a page from its cache unless told not to. */
export async function startFirecrawl(
  shop: Shop,
  { cors = true, credits = Infinity, selfHosted = false } = {},
) {
  const account = { key: 'fc-0123456789abcdef', credits, spent: 0, costOf: (_url: string) => 1 };
  const cache = new Map<string, Awaited<ReturnType<Shop['visit']>>>();
  const server = await loopback({ cors, preflight: true }, async (call) => {
    if (call.method !== 'POST' || call.url.pathname !== '/v2/scrape') return failure(404, 'No such route');
    if (!selfHosted && bearerOf(call) !== firecrawl.key) return failure(401, 'Unauthorized: Invalid token');
    if (firecrawl.spent >= firecrawl.credits) return failure(402, 'Insufficient credits');
    const asked = JSON.parse(call.body);
    if (Object.keys(asked).some((name) => !KNOWN.includes(name))) return failure(400, 'Unrecognized key');

    const tier = asked.proxy === 'basic' ? 0 : 1;
    const page = (asked.maxAge !== 0 && cache.get(asked.url)) || (await shop.visit(asked.url, tier));
    if (!page) return failure(200, 'DNS resolution failed', 'SCRAPE_DNS_RESOLUTION_ERROR');
    if (!page.body) return failure(500, 'All scraping engines failed', 'SCRAPE_ALL_ENGINES_FAILED');
    cache.set(asked.url, page);
    const isParsedPdf = asked.url.endsWith('.pdf') && asked.parsers?.length !== 0;
    const creditsUsed = isParsedPdf ? PDF_PAGES : firecrawl.costOf(asked.url);
    firecrawl.spent += creditsUsed;
    const rawHtml = asked.formats?.includes('rawHtml') ? String(page.body) : undefined;
    const metadata = { statusCode: page.status, sourceURL: asked.url, url: page.url, creditsUsed };
    return json(200, { success: true, data: { rawHtml, metadata } });
  });
  const firecrawl = Object.assign(server, account);
  return firecrawl;
}
