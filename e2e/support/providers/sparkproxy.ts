import { json, loopback } from './loopback.ts';
import type { Shop } from './shop.ts';

/** SparkProxy documents no CORS, errors or costs. Errors here are JSON. */
export async function startSparkProxy(shop: Shop, { cors = true, credits = Infinity } = {}) {
  const account = { key: 'sk-0123456789abcdef', credits, spent: 0 };
  const server = await loopback({ cors, preflight: true }, async ({ method, url, headers, body }) => {
    if (method !== 'POST' || url.pathname !== '/api/v1') return json(404, { error: 'No such route' });
    const key = headers['x-api-key'];
    if (key !== spark.key) return json(401, { error: `Unknown API key ${key}` });
    if (spark.spent >= spark.credits) return json(402, { error: 'No credits left' });
    const asked = JSON.parse(body);
    const page = await shop.visit(asked.url, asked.premium_proxy ? 1 : 0);
    if (!page) return json(502, { error: 'The target could not be reached' });
    spark.spent++;
    const status = asked.transparent_status_code ? page.status : 200;
    return { ...page, status };
  });
  const spark = Object.assign(server, account);
  return spark;
}
