import { bearerOf, json, loopback } from './loopback.ts';

export interface Dataset {
  id: string;
  /** As `username~name`. */
  name?: string;
  modifiedAt: string;
  /** One item each, as JSON. */
  lines: string[];
  isPrivate?: boolean;
}

const PAGINATION = ['Total', 'Offset', 'Limit', 'Count', 'Desc'].map((name) => `X-Apify-Pagination-${name}`);

const failure = (status: number, type: string, message: string) => json(status, { error: { type, message } });

export async function startApify(datasets: Dataset[], { cors = true } = {}) {
  const key = 'apify_api_0123456789abcdef';
  const server = await loopback({ cors, preflight: true, exposed: PAGINATION.join(', ') }, (call) => {
    const { pathname, searchParams } = call.url;
    const token = bearerOf(call) ?? searchParams.get('token');
    if (token && token !== key) return failure(401, 'user-or-token-not-found', `Token ${token} is not valid`);
    const [, wanted, items] = /^\/v2\/datasets\/([^/]+)(\/items)?$/.exec(pathname) ?? [];
    const dataset = wanted && datasets.find(({ id, name }) => wanted === id || wanted === name);
    if (!dataset) return failure(404, 'record-not-found', 'Dataset was not found');
    if (dataset.isPrivate && !token)
      return failure(403, 'insufficient-permissions', 'Insufficient permissions');
    const { id, modifiedAt, lines } = dataset;
    if (!items) return json(200, { data: { id, modifiedAt, itemCount: lines.length } });

    const [offset, limit] = [Number(searchParams.get('offset')), Number(searchParams.get('limit') ?? 1e12)];
    const page = lines.slice(offset, offset + limit);
    const values = [lines.length, offset, limit, page.length, false];
    return {
      status: 200,
      headers: Object.fromEntries(PAGINATION.map((name, index) => [name, String(values[index])])),
      body: searchParams.get('format') === 'jsonl' ? page.join('\n') : `[${page.join(',')}]`,
    };
  });
  return Object.assign(server, { key });
}
