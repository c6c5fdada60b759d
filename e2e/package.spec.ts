import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { App } from './support/app.ts';
import { expect, test } from './support/fixtures.ts';
import { nativeRows } from './support/native-duckdb.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

const run = promisify(execFile);
const ROOT = fileURLToPath(new URL('..', import.meta.url));

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}

test.use({ savesOfflineCopy: true });

test('the packed command imports, exports, serves an installable app, and never moves to another port', async ({
  folder,
  launch,
  save,
}) => {
  // Packing in the checkout would build again, under the feet of the other specs.
  const source = join(folder, 'source');
  for (const name of ['package.json', 'dist', '.cli'])
    await cp(join(ROOT, name), join(source, name), { recursive: true });
  await run('npm', ['pkg', 'delete', 'scripts.prepare'], { cwd: source });
  const { stdout: tarball } = await run('npm', ['pack', '--silent'], { cwd: source });
  await run('npm', ['install', '--global', '--offline', '--prefix', folder, join(source, tarball.trim())]);

  const larder = join(folder, 'bin', 'larder');
  const scraped = await save('first.jsonl', jsonl(scrape(1)));
  await run(larder, ['import', 'kept', scraped, '--collection', 'kettles'], { cwd: folder });
  await run(larder, ['export', 'kept', '--table', 'items', '--out', 'items.parquet'], { cwd: folder });
  expect(await nativeRows(`FROM '${join(folder, 'items.parquet')}'`)).toHaveLength(5);

  const env = { ...process.env, LARDER_HOME: join(folder, 'home') };
  const command = [larder, ['--port', await freePort()], { cwd: folder, env }];
  const server = spawn(...command);
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
    await expect(run(...command)).rejects.toThrow(/is in use/);

    // Here the policy is a header, and so binds the workers too.
    const app = await App.open(await launch(), url);
    await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
    const parquet = () =>
      window.larder.exportQuery('kettles', 'FROM items', 'parquet').then((blob) => blob.slice(0, 4).text());
    expect(await app.page.evaluate(parquet)).toBe('PAR1');
    await app.readyForOffline();
    const session = await app.page.context().newCDPSession(app.page);
    expect(await session.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  } finally {
    server.kill();
  }
});

test('the page forbids inline scripts on a host that sends no policy', async ({ site, launch }) => {
  const { page } = await App.open(await launch(), site.url);
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toMatch(/'unsafe-(inline|eval)'/);
});
