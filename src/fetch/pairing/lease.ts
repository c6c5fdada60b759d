import type { CommandClient } from '../command/client.ts';

/** Keeps the command from fetching. It lasts while a request is open, and so ends with the tab. */
export class Lease {
  readonly #query = { id: crypto.randomUUID() };
  readonly #ending = new AbortController();
  /** By name, how much of each open log the command has. */
  readonly #copied = new Map<string, number>();

  /** Resolves once the lease was released, abandoned or lost. */
  ended: Promise<void> = Promise.resolve();
  since = 0;

  private constructor(private readonly client: CommandClient) {}

  static async acquire(client: CommandClient, onLost: (lease: Lease) => void): Promise<Lease> {
    const lease = new Lease(client);
    while (!(await client.json<boolean>('POST lease', { query: lease.#query })));
    lease.since = Date.now();
    lease.ended = lease.#hold().then(() => {
      if (!lease.#ending.signal.aborted) onLost(lease);
    });
    return lease;
  }

  /** The command forgets its copies of the logs. */
  async release(): Promise<void> {
    await this.client.json('DELETE lease', { query: this.#query });
    this.abandon();
  }

  /** The command takes its copies of the logs for the only ones. */
  abandon(): void {
    this.#ending.abort();
  }

  async copySegment(name: string, content: Blob): Promise<void> {
    const offset = this.#copied.get(name) ?? 0;
    const query = { ...this.#query, name, offset: String(offset) };
    // Bytes, since a slice of a file is not sent alike by every browser.
    const body = new Blob([await content.slice(offset).arrayBuffer()]);
    const send = () => this.client.json('POST lease-log', { query, body });
    // This may be the last write, and a copy that differs would count as another log.
    await send().catch(send);
    this.#copied.set(name, content.size);
  }

  async #hold(): Promise<void> {
    const request = { query: this.#query, signal: this.#ending.signal };
    while (await this.client.json<boolean>('PUT lease', request).catch(() => false));
  }
}
