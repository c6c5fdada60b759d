import { join } from 'node:path';
import { Configuration, RequestQueue } from '@crawlee/core';
import { MemoryStorage } from '@crawlee/memory-storage';
import { expect, test } from './fixtures.ts';
import { report, timed, versus } from './measure.ts';

/** Crawlee slows as its queue grows, so it is stopped once it has taken this many times as long as Larder. */
const PATIENCE = 2;

/** Runs in the page and in Node alike. Resolves to the number handled by the deadline. */
async function addAndDrain([count, seconds, open]) {
  const deadline = performance.now() + seconds * 1000;
  const queue = await (open ?? window.larder.RequestQueue.open)(`bench-${count}`);
  for (let start = 0; start < count && performance.now() < deadline; start += 1000)
    await queue.addRequests(
      Array.from({ length: 1000 }, (_, index) => ({ url: `https://shop.example/p/${start + index}` })),
    );
  let handled = 0;
  for await (const request of queue) {
    if (performance.now() > deadline) break;
    await queue.markRequestHandled(request);
    handled++;
  }
  return handled;
}

test('a request queue', ({ inNewProfile, folder }) =>
  inNewProfile(async ({ page }) => {
    const perRequest = [];
    for (const count of [10_000, 100_000]) {
      const larder = await timed(() => page.evaluate(addAndDrain, [count, 1e6]));
      expect(larder.result).toBe(count);
      perRequest.push(larder.seconds / count);

      const storageClient = new MemoryStorage({
        persistStorage: true,
        localDataDirectory: join(folder, 'storage'),
      });
      const config = new Configuration({ storageClient, purgeOnStart: false });
      const open = (name) => RequestQueue.open(name, { config, storageClient });
      const crawlee = await timed(() => addAndDrain([count, PATIENCE * larder.seconds, open]));
      await storageClient.teardown();
      const stopped = crawlee.result < count ? `, when it was stopped with ${crawlee.result} handled` : '';
      report(
        `${count} requests, added and drained: speed against Crawlee`,
        crawlee.seconds / larder.seconds,
        '×',
        {
          atLeast: 1,
          detail: versus(larder.seconds, crawlee.seconds) + stopped,
        },
      );
    }
    report('Time per request, at 100,000 against 10,000', perRequest[1] / perRequest[0], '×', {
      atMost: 1.25,
      detail: `${(1000 * perRequest[1]).toFixed(2)} ms`,
    });
  }));
