import * as z from 'zod/mini';
import { direct, type Step } from '../../fetch/providers/direct.ts';
import type { Network } from '../../fetch/providers/provider.ts';
import type { PageAnswer, PageCall } from '../../fetch/providers/through-command.ts';
import type { Routes } from './routes.ts';

const LONGEST_WAIT_MS = 2000;

const pageCallSchema: z.ZodMiniType<PageCall> = z.object({
  url: z.string(),
  redirects: z._default(z.int().check(z.gte(0)), 0),
  delaySeconds: z.number().check(z.gte(0), z.lte(3600)),
  privateHosts: z.array(z.string()),
  elapsedMs: z.number().check(z.gte(0)),
});

class LongWait extends Error {
  constructor(
    readonly waitMs: number,
    readonly next: Step,
  ) {
    super();
  }
}

/** The routes by which the command fetches pages for the app. */
export function pageRoutes(network: Network): Routes {
  const waitForTurn = (milliseconds: number, signal: AbortSignal, next: Step) =>
    milliseconds > LONGEST_WAIT_MS
      ? Promise.reject(new LongWait(milliseconds, next))
      : network.wait(milliseconds, signal);
  return {
    'POST page': {
      async answer({ json, signal }): Promise<PageAnswer> {
        const { url, redirects, privateHosts, delaySeconds, elapsedMs } = await json(pageCallSchema);
        const provider = direct({ delaySeconds }, network, {
          since: performance.now() - elapsedMs,
          redirects,
          waitForTurn,
        });
        return provider({ url, tier: 0, privateHosts }, signal).catch((error) => {
          if (error instanceof LongWait) return { waitMs: error.waitMs, next: error.next };
          throw error;
        });
      },
    },
    'POST is-private': {
      answer: async ({ json }) => network.isPrivate?.((await json(z.object({ url: z.url() }))).url),
    },
  };
}
