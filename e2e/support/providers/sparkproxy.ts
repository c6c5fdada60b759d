import { selectOne } from 'css-select';
import { textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { json, loopback } from './loopback.ts';
import type { Shop } from './shop.ts';

/** SparkProxy documents no CORS, errors or costs. Errors here are JSON, and a missing match is null. */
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
    if (!asked.extract_rules) return { ...page, status };
    return json(status, { extracted: extract(String(page.body), asked.extract_rules) });
  });
  const spark = Object.assign(server, account);
  return spark;
}

function extract(html: string, rules: Record<string, string>) {
  const document = parseDocument(html);
  return Object.fromEntries(
    Object.entries(rules).map(([name, selector]) => {
      const element = selectOne(selector, document);
      return [name, element && textContent(element)];
    }),
  );
}
