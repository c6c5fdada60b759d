import { hostOf } from '../clean/url.ts';
import type { Attempt } from './attempt.ts';
import type { ProviderId } from './fetcher.ts';

/** The sites and providers that have asked, by a long `Retry-After`, to be left alone. */
export class Holds {
  readonly #until = new Map<string, number>();

  constructor(
    private readonly provider: ProviderId,
    attempts: readonly Attempt[],
  ) {
    for (const attempt of attempts) this.add(attempt);
  }

  add({ url, status, provider, retryAt }: Attempt): void {
    const who = status === null ? `provider ${provider}` : `site ${siteOf(url)}`;
    if (retryAt) this.#until.set(who, Math.max(retryAt, this.#until.get(who) ?? 0));
  }

  /** Why a page must not be asked for now, if there is a reason. */
  reasonFor(url: string, now: number): string | undefined {
    if (this.#until.size === 0) return undefined;
    const waits = [
      ['the provider', this.#until.get(`provider ${this.provider}`)],
      [siteOf(url), this.#until.get(`site ${siteOf(url)}`)],
    ] as const;
    const [who, until] = waits.find(([, time = 0]) => time > now) ?? [];
    const minute = until && new Date(Math.ceil(until / 60_000) * 60_000).toISOString().slice(0, 16);
    return minute ? `${who} asked to wait until ${minute.replace('T', ' ')} UTC` : undefined;
  }
}

/** With its port, since two servers on one machine fail apart. */
export function siteOf(url: string): string {
  const { port } = new URL(url);
  return `${hostOf(url)}${port && `:${port}`}`;
}
