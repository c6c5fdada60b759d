import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { LarderError } from '../../core/errors.ts';
import { TURN_MS } from '../../core/pairing-protocol.ts';
import { SEGMENTS, WORKING } from '../../store/api/node.ts';
import { lock } from '../node/lock.ts';
import type { ServedFolder } from './served-folder.ts';

/** Browsers give up on a request that stays unanswered, Safari after a minute. */
const LONGEST_REQUEST_MS = 25_000;
/** How long a lease outlives its last request. */
const RENEW_WITHIN_MS = 20_000;
const SEGMENT_NAME = /^([\w-]+\.[\w-]+)\.[\w-]+\.[\w-]+$/;
/** Of each fetcher. A browser syncs a segment as soon as it has sealed it. */
const SEGMENTS_KEPT = 2;

interface Lease {
  ending: AbortController;
  granted: Promise<void>;
  isHeld: boolean;
  heldSince?: number;
  lapse?: NodeJS.Timeout;
  /** Copies of the browser's open fetch logs, by name. */
  segments: Map<string, { chunks: Uint8Array[]; size: number }>;
}

/**
 * A browser that fetches holds the folder's lock through a lease, which lasts while it has a request open.
 * If it goes without letting go, what it has logged is left for the next run, which then does not fetch it again.
 */
export class Leases {
  readonly #leases = new Map<string, Lease>();
  /** Browsers are served in the order in which they asked. */
  readonly #turns = pLimit(1);

  constructor(
    private readonly folder: ServedFolder,
    private readonly events: {
      onAsked(): void;
      /** The next lease waits for this. */
      afterLongLease(): Promise<void>;
      onEnded(leftWork: boolean): void;
    },
  ) {}

  get areWanted(): boolean {
    return this.#turns.activeCount + this.#turns.pendingCount > 0;
  }

  /** Resolves to whether the lease is held, once it is or after a while. */
  async acquire(id: string, hungUp: AbortSignal): Promise<boolean> {
    const lease = this.#leases.get(id) ?? this.#begin(id);
    await this.#during(lease, hungUp, lease.granted);
    return lease.isHeld;
  }

  /** Resolves to whether the lease is still held, once it has ended or after a while. */
  async hold(id: string, hungUp: AbortSignal): Promise<boolean> {
    const lease = this.#leases.get(id);
    if (lease) await this.#during(lease, hungUp);
    return lease?.isHeld ?? false;
  }

  /** The browser has synced all that it logged. */
  release(id: string): void {
    this.#leases.get(id)?.segments.clear();
    this.#leases.get(id)?.ending.abort();
  }

  /** A browser may close before it has synced, so the copies of its logs are kept. */
  async endAll(): Promise<void> {
    for (const { ending } of this.#leases.values()) ending.abort();
    await this.#turns(() => {});
  }

  /** A browser that missed the answer sends the same bytes again. */
  copySegment(id: string, name: string, offset: number, bytes: Uint8Array): void {
    const segments = this.#leases.get(id)?.segments;
    const [, fetcher] = SEGMENT_NAME.exec(name) ?? [];
    const segment = segments?.get(name) ?? { chunks: [], size: 0 };
    if (!segments || !fetcher || !(offset >= 0 && offset <= segment.size))
      throw new LarderError('This log is not one of a lease.');
    const added = bytes.subarray(segment.size - offset);
    segment.chunks.push(added);
    segment.size += added.length;
    segments.set(name, segment);
    for (const old of [...segments.keys()]
      .filter((one) => one.startsWith(`${fetcher}.`))
      .slice(0, -SEGMENTS_KEPT))
      segments.delete(old);
  }

  async #during(lease: Lease, hungUp: AbortSignal, until?: Promise<void>): Promise<void> {
    const end = () => lease.ending.abort();
    clearTimeout(lease.lapse);
    if (hungUp.aborted) end();
    hungUp.addEventListener('abort', end);
    try {
      const waiting = sleep(LONGEST_REQUEST_MS, undefined, { signal: lease.ending.signal, ref: false });
      await Promise.race([waiting.catch(() => {}), ...(until ? [until] : [])]);
    } finally {
      hungUp.removeEventListener('abort', end);
      lease.lapse = setTimeout(end, RENEW_WITHIN_MS).unref();
    }
  }

  #begin(id: string): Lease {
    const ending = new AbortController();
    const ended = new Promise<void>((resolve) =>
      ending.signal.addEventListener('abort', () => {
        lease.isHeld = false;
        this.#leases.delete(id);
        resolve();
      }),
    );
    const granted = new Promise<void>((grant, refuse) => {
      this.#turns(async () => {
        await this.#holdLock(lease, grant, ended);
        if (Date.now() - (lease.heldSince ?? Infinity) >= TURN_MS) await this.events.afterLongLease();
      })
        .catch(refuse)
        .then(() => this.events.onEnded(lease.segments.size > 0));
    });
    granted.catch(() => setImmediate(() => ending.abort()));
    const lease: Lease = { ending, granted, isHeld: false, segments: new Map() };
    this.#leases.set(id, lease);
    this.events.onAsked();
    return lease;
  }

  async #holdLock(lease: Lease, grant: () => void, ended: Promise<void>): Promise<void> {
    const { signal } = lease.ending;
    const working = join(this.folder.path, WORKING);
    await this.folder.prepare();
    const held = await lock(join(working, 'locks'), () => (signal.aborted ? 'give up' : 'wait'));
    try {
      lease.isHeld = !signal.aborted;
      lease.heldSince = Date.now();
      grant();
      await ended;
      await mkdir(join(working, SEGMENTS), { recursive: true });
      for (const [name, { chunks }] of lease.segments) await writeFile(join(working, SEGMENTS, name), chunks);
    } finally {
      held?.release();
    }
  }
}
