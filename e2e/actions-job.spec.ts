import { execFile } from 'node:child_process';
import { chmod, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { COMMAND } from './support/command.ts';
import { expect, test } from './support/fixtures.ts';
import { startScrapingBee } from './support/providers/scrapingbee.ts';
import { startShop } from './support/providers/shop.ts';

/** The scripts of the documented job, after the one that installs the command. */
async function documentedSteps() {
  const [, job] = /```yaml\n(.*?)```/s.exec(
    await readFile(new URL('../docs/command.md', import.meta.url), 'utf8'),
  );
  return [/- run: (.*larder run.*)/.exec(job)[1], /run: \|\n(.*)/s.exec(job)[1]];
}

test('the documented job pays once, though it is cancelled and the remote moves', async ({
  app,
  folder,
  save,
  serve,
}) => {
  const shop = await serve(startShop({ size: 4 }));
  const bee = await serve(startScrapingBee(shop));
  const backup = await app.page.evaluate(async (urls) => {
    const schedule = { mode: 'interval', hours: 24 };
    await window.larder.setFetcher('shop', {
      name: 'daily',
      provider: 'scrapingbee',
      urls,
      concurrency: 1,
      schedule,
    });
    return [...new Uint8Array(await (await window.larder.backup()).arrayBuffer())];
  }, Object.keys(shop.products).map(shop.urlOf));
  for (const [path, bytes] of Object.entries(unzipSync(Uint8Array.from(backup))))
    await save(`mine/larder/${path}`, bytes);
  const larder = await save('bin/larder', `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`);
  await chmod(larder, 0o755);

  const env = {
    PATH: `${dirname(larder)}:${process.env.PATH}`,
    HOME: folder,
    SCRAPINGBEE_API_KEY: bee.key,
    SCRAPINGBEE_API_URL: bee.origin,
    // As on a runner, git has no identity, and may not make one up.
    ...{ GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'user.useConfigOnly', GIT_CONFIG_VALUE_0: 'true' },
  };
  const shell = (directory, script) =>
    promisify(execFile)('bash', ['-e', '-c', script], { cwd: join(folder, 'files', directory), env });
  const commit =
    'git add . && git -c user.name=me -c user.email=me@localhost commit -m Mine && git push ../remote main';
  await shell('mine', `git init -b main . && git init --bare -b main ../remote && ${commit}`);
  const [fetchStep, keepStep] = await documentedSteps();

  await shell('', 'git clone remote first');
  shop.hold('p3');
  const cancelled = shell('first', fetchStep);
  await expect.poll(() => shop.hits, { intervals: [20] }).toContain('/products/p3');
  cancelled.child.kill('SIGTERM');
  await expect(cancelled).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('interrupted') });
  await shell('mine', `echo note > README && ${commit}`);
  await shell('first', keepStep);

  shop.products.p3.delay = 0;
  await shell('', 'git clone remote second');
  await shell('second', fetchStep);
  expect(shop.hits.join().match(/p\d/g)).toEqual(['p1', 'p2', 'p3', 'p3', 'p4']);
  await shell('second', 'larder export larder --table fetches --out fetches.jsonl');
  const attempts = (await readFile(join(folder, 'files/second/fetches.jsonl'), 'utf8')).trim().split('\n');
  expect(attempts.map((line) => JSON.parse(line).outcome).sort()).toEqual([
    'interrupted',
    'ok',
    'ok',
    'ok',
    'ok',
  ]);
});
