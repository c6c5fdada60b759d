import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { listen, loopback } from '../../../e2e/support/providers/loopback.ts';
import { startShop } from '../../../e2e/support/providers/shop.ts';
import { fetchCalls } from '../../fetch/calls.ts';
import { CommandClient } from '../../fetch/command/client.ts';
import { openPairing as openBrowserPairing } from '../../fetch/pairing/calls.ts';
import { networkOf, started } from '../../fetch/providers/testing/bench.ts';
import { fetchingStore } from '../../store/api/fetching.ts';
import { pairingStore } from '../../store/api/pairing.ts';
import { openShop } from '../../store/testing/harness.ts';
import { check } from '../pairing/check.ts';
import { openPairing } from '../pairing/pairing.ts';
import { PrivateFolder } from '../server/private-folder.ts';
import { commandRoutes } from '../server/routes.ts';
import { Secret } from '../server/secret.ts';
import { site } from '../server/serve.ts';
import { testFolder } from './in-process.ts';

const HOUR = 3_600_000;

/** A serving command that checks in this process, a shop, a webhook, and browsers that are connected to it. */
export async function openCommand() {
  const { root, folder } = await testFolder();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2024, 0, 1), shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const shop = await started(startShop());
  const hook = await started(loopback({ cors: false, preflight: false }, () => ({ status: 204 })));
  const home = new PrivateFolder(join(root, 'settings'));
  const secret = new Secret(home);
  const state = { checks: 0, warnings: [], isStopped: false, losesReply: (_address) => false };
  const command = await openPairing(
    home,
    { chosen: folder, usual: folder },
    (text) => state.warnings.push(text),
    (...args) => {
      state.checks++;
      return check(...args);
    },
  );
  await command.start();
  onTestFinished(command.stop);
  const server = await started(listen(site(join(root, 'app'), commandRoutes(secret, command.routes))));
  const commandSecret = await secret.trade(await secret.newCode(0), 0);

  /** `earlier` is a browser whose tab was closed, to be opened again. */
  async function openBrowser(earlier?) {
    const larder = await (earlier ? earlier.reopen() : openShop());
    const { settings } = larder.parts;
    await settings.update('commandSecret', () => commandSecret);
    const closing = new AbortController();
    const [requests, replies] = [[], []];
    /** A closed tab hangs up, and hears nothing more. */
    const whileOpen = (address, init) =>
      fetch(address, {
        ...init,
        signal: AbortSignal.any([closing.signal, ...(init.signal ? [init.signal] : [])]),
      }).catch((error) => (closing.signal.aborted ? new Promise(() => {}) : Promise.reject(error)));
    const client = new CommandClient(settings, `${server.origin}/`, async (address, init) => {
      if (state.isStopped) throw new TypeError('Failed to fetch');
      requests.push(`${init.method} ${decodeURIComponent(address.split('/command/')[1])}`);
      const response = await whileOpen(address, init);
      if (state.losesReply(address)) throw new TypeError('Failed to fetch');
      replies.push(await response.clone().text());
      return response;
    });
    const { pairing, calls } = openBrowserPairing(pairingStore(larder.parts), client);
    const fetching = await fetchCalls({
      store: fetchingStore(larder.parts),
      network: networkOf({}, { fetchPage: whileOpen }),
      accountOf: async (id) => (await settings.get('accounts'))?.[id] ?? {},
      pairing,
    });
    return {
      ...{ ...larder, ...calls, client, fetching, requests, replies },
      close() {
        closing.abort();
        // Its timers live on here, and must start no work on the databases that a reopened tab has.
        void larder.parts.jobs.between(() => new Promise(() => {}));
      },
      /** What the worker does every few seconds. A merge is followed by a sync of its own. */
      async poll() {
        await pairing.poll();
        await pairing.poll();
        await fetching.poll();
      },
      async schedule(more = {}, id = 'f') {
        if (!larder.parts.journal.find('id')) await larder.store.createCollection('id', 'shop');
        const fetcher = {
          name: id,
          delaySeconds: 0,
          concurrency: 1,
          schedule: { mode: 'interval', hours: 6 },
          ...more,
        };
        await fetching.save('id', { id, fetcher, urls: Object.keys(shop.products).map(shop.urlOf) });
      },
    };
  }

  /** The first tick may be one that began earlier. */
  async function settle() {
    await command.scheduler.tick();
    await command.scheduler.tick();
  }

  return Object.assign(state, {
    ...{ root, folder, home, shop, hook, command, openBrowser, settle },
    /** The pages that the shop was asked for since the last call. */
    fetched: () => shop.hits.splice(0).flatMap((path) => path.match(/p\d+$/) ?? []),
    /** Its timer stops too, or it could check at any moment. */
    async halt() {
      state.isStopped = true;
      await command.scheduler.stop();
    },
    restart() {
      state.isStopped = false;
      command.scheduler.start();
    },
    passHours: (hours) => vi.setSystemTime(Date.now() + hours * HOUR),
  });
}

/** A browser that has fetched the shop once, and has handed its schedule to the command. */
export async function openPaired() {
  const served = await openCommand();
  const browser = await served.openBrowser();
  await browser.schedule();
  await browser.fetching.run('id', 'f');
  await browser.pair();
  await served.settle();
  served.fetched();
  return Object.assign(served, { browser });
}
