import pLimit, { type LimitFunction } from 'p-limit';
import type { Hosts, Robots } from './provider.ts';

/** No robots.txt is used for longer, and no delay is longer. */
const KEPT_MS = 3_600_000;
/** A robots.txt that was read so shortly before a run began is not read again for it. */
const SHARED_MS = 60_000;

interface Origin {
  reading: LimitFunction;
  read?: { robots: Robots; at: number };
}

/** Forgets a host after an hour, since the command may run for weeks. */
export class RecentHosts implements Hosts {
  readonly #origins = new Map<string, Origin>();
  /** Each turn is a new object, so that two in one instant differ. */
  readonly #turns = new Map<string, { at: number }>();
  #sweptAt = performance.now();

  robotsAt(address: string, since: number, read: () => Promise<Robots>): Promise<Robots> {
    this.#forgetOld();
    const origin = this.#origins.get(address) ?? { reading: pLimit(1) };
    this.#origins.set(address, origin);
    // A queue and not a shared promise: if the first to ask is cancelled, the next reads the file.
    return origin.reading(async () => {
      const oldest = Math.max(
        since - (origin.read?.robots.isUnread ? 0 : SHARED_MS),
        performance.now() - KEPT_MS,
      );
      if (!origin.read || origin.read.at < oldest)
        origin.read = { robots: await read(), at: performance.now() };
      return origin.read.robots;
    });
  }

  /** There is no queue, so a long delay holds up no short one. */
  async takeTurn(
    host: string,
    seconds: number,
    wait: (milliseconds: number) => Promise<void>,
  ): Promise<void> {
    for (
      let seen: object | undefined, last = this.#turns.get(host);
      last && last !== seen;
      last = this.#turns.get(host)
    ) {
      seen = last;
      const left = Math.ceil(last.at + seconds * 1000 - performance.now());
      if (left > 0) await wait(left);
    }
    this.#turns.set(host, { at: performance.now() });
  }

  #forgetOld(): void {
    const oldest = performance.now() - KEPT_MS;
    if (this.#sweptAt > oldest) return;
    this.#sweptAt = performance.now();
    for (const [host, { at }] of this.#turns) if (at < oldest) this.#turns.delete(host);
    for (const [address, { reading, read }] of this.#origins)
      if (reading.activeCount === 0 && (!read || read.at < oldest)) this.#origins.delete(address);
  }
}
