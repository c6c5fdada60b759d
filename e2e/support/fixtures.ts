import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { App } from './app.ts';
import { CONTEXT_OPTIONS, launchOptions, launchProfile } from './browser.ts';
import { hostSite } from './site.ts';

const SHARED = fileURLToPath(new URL('../../../shared', import.meta.url));

export const test = base.extend({
  /** Saving the offline copy costs each new profile seconds, so only the tests that are about it do. */
  savesOfflineCopy: [false, { option: true }],

  /** Starting a browser is a quarter of a short test's work, so only the tests that are about storage give `app` its own. */
  storesOnDisk: [false, { option: true }],

  launchOptions: [launchOptions(), { scope: 'worker' }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async folder({}, use) {
    const folder = await mkdtemp(join(tmpdir(), 'larder-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  /** Saves a file in the test's folder, and gives its path. */
  async save({ folder }, use) {
    await use(async (name, content) => {
      const path = join(folder, 'files', name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content);
      return path;
    });
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above.
  async site({}, use) {
    const site = await hostSite();
    await use(site);
    site.stop();
  },

  /** Stops the servers that it is given when the test ends. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  async serve({}, use) {
    const servers = [];
    await use(async (starting) => servers[servers.push(await starting) - 1]);
    for (const server of servers) await server.stop();
  },

  /** Starts a browser on a named profile, or with `null` opens a context of the shared one. Every test fails on a page error, a breach of policy or a foreign request. */
  async launch({ browser, folder, savesOfflineCopy }, use, info) {
    const contexts = [];
    const faults = [];
    const failedRequests = [];
    await use(async (profile = 'profile', options = {}) => {
      const all = { serviceWorkers: savesOfflineCopy ? 'allow' : 'block', ...options };
      const context = await (profile === null
        ? browser.newContext({ ...CONTEXT_OPTIONS, ...all })
        : launchProfile(join(folder, profile), all));
      contexts.push(context);
      context.setDefaultTimeout(60_000);
      context.on('requestfailed', (request) =>
        failedRequests.push(`${request.failure().errorText} ${request.url()}`),
      );
      context.on('weberror', (error) => faults.push(error.error().message));
      context.on(
        'console',
        (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
      );
      context.on(
        'request',
        (request) =>
          /^(blob:)?http:\/\/(127\.0\.0\.1|localhost):/.test(request.url()) || faults.push(request.url()),
      );
      return context;
    });
    // Closing a browser aborts its requests, which is no fault of the app's.
    const found = [...faults];
    for (const context of contexts) await context.close();
    // A script's own error does not say why its request failed.
    if (info.status !== info.expectedStatus || found.length > 0) console.log(failedRequests.join('\n'));
    expect(found).toEqual([]);
  },

  async app({ launch, site, storesOnDisk }, use) {
    await use(await App.open(await launch(storesOnDisk ? 'profile' : null), site.url));
  },
});

/** The path of a real data set. The test skips without it, except in CI beside a `shared` folder. */
export function sharedData(path) {
  const found = join(SHARED, 'data', path);
  test.skip(!existsSync(found) && !(process.env.CI && existsSync(SHARED)), '../shared/data is absent');
  return found;
}

export { expect };

/** Set by `npm run soak`, which does what is too slow for every run. */
export const IS_SOAK = Boolean(process.env.LARDER_SOAK);
