import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from 'vitest';
import { hasPostgres, startPostgres } from '../../../../e2e/support/postgres.ts';
import { SHOP_RECIPE } from '../../../store/testing/harness.ts';
import { parse } from '../../command.ts';
import { run } from '../../commands/push.ts';
import { COMMANDS } from '../../commands.ts';
import { withLarder } from '../../open-larder.ts';
import { Terminal } from '../../terminal.ts';

export const RECIPE = { ...SHOP_RECIPE, source: { from: 'shop' } };

export const withFields = (fields, recipe = RECIPE) => ({
  ...recipe,
  fields: { ...recipe.fields, ...fields },
});

/** A larder folder with one collection. */
function machineAt(folder, url) {
  const terminal = new Terminal();
  const open = (use) =>
    withLarder(folder, terminal, { create: true }, async (larder) =>
      use(larder.store, (await larder.collections())[0]),
    );
  return {
    open,
    async add(files, recipe = RECIPE, collection = 'shop') {
      await open((store) => store.importFiles(collection, [files].flat(), { recipe }));
      return this;
    },
    replay: (recipe) => open((store, { id }) => store.setRecipe(id, recipe)),
    remove: (file) =>
      open((store, { id, imports }) =>
        store.removeImport(id, [...imports.values()].find(({ name }) => name === file).id),
      ),
    async copy() {
      const other = await mkdtemp(`${folder}-`);
      await cp(folder, other, { recursive: true });
      return machineAt(other, url);
    },
    push: async (...options) => run(parse(COMMANDS.push, [folder, '--to', url, ...options], terminal)),
  };
}

/** Each test has a `database` of its own, and each `machine()` is a new folder that pushes to it. */
export const test = base
  .extend({
    server: [
      // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from the pattern.
      async ({}, use) => {
        const server = await startPostgres();
        await use(server);
        await server.stop();
      },
      { scope: 'file' },
    ],
    async database({ server }, use) {
      const { url, query } = await server.newDatabase();
      const values = async (sql) => (await query(sql)).map((row) => Object.values(row).join(' '));
      await use({
        url,
        query,
        /** As "source key day price", with the day of the next change if there is one. */
        history: () =>
          values(`SELECT concat_ws(' ', source, key, extract(day FROM observed_at AT TIME ZONE 'UTC'), '$' || price::float8,
            'until ' || extract(day FROM valid_to AT TIME ZONE 'UTC')) FROM history ORDER BY source, key, observed_at`),
        items: () => values('SELECT source, key, price::float8 FROM items ORDER BY 1, 2'),
        /** Changes if any row is written, or so much as locked. */
        versions: () =>
          values(
            ['items', 'history', 'larder_sources', 'links', 'larder_matches']
              .map((table) => `SELECT '${table}', ctid::text, xmin::text, xmax::text FROM ${table}`)
              .join(' UNION ALL '),
          ),
      });
    },
    async machine({ database }, use) {
      const root = await mkdtemp(join(tmpdir(), 'larder-push-'));
      let made = 0;
      await use(() => machineAt(join(root, String(++made)), database.url));
      await rm(root, { recursive: true });
    },
  })
  .skipIf(!hasPostgres);
