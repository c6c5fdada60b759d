/** Makes a host's delay hold across the serving command and a process that it has started. */
import type { EventEmitter } from 'node:events';
import { RecentHosts } from '../../fetch/providers/hosts.ts';
import type { Hosts } from '../../fetch/providers/provider.ts';

export interface TurnAsked {
  turnAsked: { id: number; host: string; seconds: number };
}

/** With a wait of 0, the turn has been taken. */
export interface TurnAnswer {
  turnAnswer: { id: number; waitMs: number };
}

export async function answerTurn(
  hosts: Hosts,
  { turnAsked: { id, host, seconds } }: TurnAsked,
): Promise<TurnAnswer> {
  // The child waits by itself and asks again, so that a run which it cancels leaves nothing waiting here.
  const waitMs = await hosts
    .takeTurn(host, seconds, (milliseconds) => Promise.reject(milliseconds))
    .then(() => 0, Number);
  return { turnAnswer: { id, waitMs } };
}

/** Reads robots.txt by itself, and asks the parent process for each turn. */
export class HostsOfParent extends RecentHosts {
  readonly #asked = new Map<number, (waitMs: number) => void>();
  #count = 0;

  constructor(
    private readonly channel: EventEmitter & { connected: boolean; send?(message: TurnAsked): unknown },
  ) {
    super();
    channel.on('message', ({ turnAnswer }: Partial<TurnAnswer>) => {
      if (turnAnswer) this.#asked.get(turnAnswer.id)?.(turnAnswer.waitMs);
    });
    channel.on('disconnect', () => {
      for (const answer of this.#asked.values()) answer(0);
    });
  }

  override async takeTurn(host: string, seconds: number, wait: (milliseconds: number) => Promise<void>) {
    while (this.channel.connected) {
      const id = this.#count++;
      const waitMs = await new Promise<number>((answer) => {
        this.#asked.set(id, answer);
        this.channel.send?.({ turnAsked: { id, host, seconds } });
      });
      this.#asked.delete(id);
      if (waitMs === 0) return;
      await wait(waitMs);
    }
    await super.takeTurn(host, seconds, wait);
  }
}
