import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { openFetching } from '../fetching.ts';
import { withLarder } from '../open-larder.ts';
import { Terminal } from '../terminal.ts';

/** A larder folder that does not exist yet, and room for files beside it. */
export async function scratch() {
  const root = await mkdtemp(join(tmpdir(), 'larder-'));
  return {
    root,
    folder: join(root, 'larder'),
    async save(name, content) {
      await writeFile(join(root, name), content);
      return join(root, name);
    },
    remove: () => rm(root, { recursive: true, force: true }),
  };
}

/** Sets up what the app's Fetch screen would: a collection "shop" that fetches all of a shop's products. */
export const addFetcher = (folder, shop, settings = {}) =>
  withLarder(folder, new Terminal(), { create: true }, async (larder) => {
    await larder.store.createCollection('id', 'shop');
    await (await openFetching(larder)).save('id', {
      id: 'fetcher-id',
      fetcher: { name: 'daily', delaySeconds: 0, ...settings },
      urls: Object.keys(shop.products).map(shop.urlOf),
    });
  });

/** Every file's content, by its path within the folder. */
export async function contentsOf(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [relative(folder, path), await readFile(path, 'latin1')])),
  );
}
