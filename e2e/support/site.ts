import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

export const DIST = process.env.LARDER_DIST ?? fileURLToPath(new URL('../../dist', import.meta.url));

const SUB_PATH = '/tools/larder/';

/** The plainest static host: the built app under a sub-path, with no special headers. */
export async function hostSite(folder = DIST) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
