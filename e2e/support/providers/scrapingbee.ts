import { bearerOf, json, loopback } from './loopback.ts';
import type { Shop } from './shop.ts';

const EXPOSED = 'Spb-cost, Spb-auto-cost, Spb-initial-status-code, Spb-resolved-url, Spb-request-id';
const COSTS = { plain: [1, 10], rendered: [5, 25, 75] };
const BILLED = [200, 404, 410];

/** It answers no preflight, since the real one is not known to. */
export async function startScrapingBee(shop: Shop, { cors = true, credits = Infinity } = {}) {
  const account = { key: 'BEE0123456789ABCDEF', credits, spent: 0 };
  const server = await loopback({ cors, preflight: false, exposed: EXPOSED }, async (call) => {
    if (call.method !== 'GET' || call.url.pathname !== '/api/v1/')
      return json(404, { message: 'No such route' });
    const asked = Object.fromEntries(call.url.searchParams);
    const key = bearerOf(call) ?? asked.api_key;
    if (key !== bee.key) return json(401, { message: `Invalid api key: ${key}` });
    if (bee.spent >= bee.credits) return json(401, { message: 'Monthly API calls limit reached' });
    const tier = asked.stealth_proxy === 'true' ? 2 : asked.premium_proxy === 'true' ? 1 : 0;
    const price = COSTS[asked.render_js === 'false' ? 'plain' : 'rendered'][tier];
    if (!price) return json(400, { message: 'stealth_proxy needs render_js' });
    if (tier === 2 && asked.timeout)
      return json(400, { message: 'timeout is not supported with stealth_proxy' });
    const page = await shop.visit(asked.url, tier);
    const status = page?.status ?? 503;
    const cost = BILLED.includes(status) ? price : 0;
    bee.spent += cost;
    const copied = Object.entries(page?.headers ?? {}).map(([name, value]) => [`Spb-${name}`, value]);
    return {
      status: asked.transparent_status_code === 'true' || BILLED.includes(status) ? status : 500,
      body: page?.body ?? 'Proxy connection error',
      headers: {
        ...Object.fromEntries(copied),
        'Content-Type': page?.headers?.['Content-Type'] ?? 'text/plain',
        'Spb-cost': String(cost),
        'Spb-initial-status-code': String(page?.firstStatus ?? status),
        'Spb-resolved-url': page?.url ?? asked.url,
      },
    };
  });
  const bee = Object.assign(server, account);
  return bee;
}
