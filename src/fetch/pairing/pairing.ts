import pLimit from 'p-limit';
import { LarderError, messageOf } from '../../core/errors.ts';
import type { PairingNote, PairingStatus, PairingView } from '../../core/pairing-protocol.ts';
import type { PairingStore } from '../../store/api/pairing.ts';
import { type CommandClient, CommandStoppedError } from '../command/client.ts';
import type { FetchingGuard, Turn } from '../context.ts';
import { CommandFolder } from './command-folder.ts';
import { Lease } from './lease.ts';
import { agreeWith, endPairing, unsentChange } from './schedules.ts';

const ANSWER_WITHIN_MS = 30_000;
const NOTHING_AGREED: PairingNote = { schedules: {}, accounts: {} };

/** The browser's side of pairing. All that it tells the command goes through one queue, in steps. */
export class Pairing implements FetchingGuard {
  readonly folder: CommandFolder;
  readonly #queue = pLimit(1);
  #isStepQueued = false;
  #command: PairingStatus | null = null;
  #error: unknown;
  /** How many of the journal's entries the folder is known to have. */
  #syncedEntries = -1;
  /** One for each piece of work that is fetching. */
  readonly #turns = new Set<AbortController>();
  #turnsBegun = 0;
  #lease: Lease | undefined;
  /** While the command has been asked for a lease. It begins no check meanwhile. */
  #leasing: Promise<void> | undefined;
  #announced = '';

  constructor(
    private readonly store: PairingStore,
    private readonly client: CommandClient,
  ) {
    this.folder = new CommandFolder(client);
  }

  async isPaired(): Promise<boolean> {
    return (await this.store.settings.get('pairing')) !== undefined;
  }

  async view(): Promise<PairingView> {
    const agreed = await this.store.settings.get('pairing');
    const { change, unstarted } = await unsentChange(
      this.store,
      agreed ?? NOTHING_AGREED,
      this.#command?.accounts ?? [],
    );
    const isStopped = this.#error instanceof CommandStoppedError;
    const failure = this.#error && !isStopped ? messageOf(this.#error) : this.store.backup.failure;
    const isSynced = this.#syncedEntries === this.store.countEntries();
    return {
      isPaired: agreed !== undefined,
      command: this.#command,
      isInStep: agreed !== undefined && isSynced && !change && !this.#error && !failure,
      fetching: this.#turns.size === 0 ? 'no' : this.#lease || !agreed ? 'yes' : 'waiting',
      unstarted,
      isStopped,
      failure,
    };
  }

  /** Takes a step, unless one is about to be taken. */
  async poll(): Promise<void> {
    if (this.#isStepQueued) return;
    this.#isStepQueued = true;
    await this.inStep(() => {
      this.#isStepQueued = false;
    }).catch(() => {});
  }

  /** Passes a change on at once. One that has failed waits for the next poll. */
  async noteChange(): Promise<void> {
    const { isPaired, isInStep, failure, isStopped } = await this.view();
    if (isPaired && !isInStep && !failure && !isStopped) await this.poll();
  }

  /** Does `before`, and then brings both sides up to date. `isForced` syncs even if nothing seems to have changed. */
  inStep(before?: () => unknown, isForced = false): Promise<void> {
    return this.#queue(async () => {
      await before?.();
      try {
        await this.#step(isForced);
        this.#error = undefined;
      } catch (error) {
        this.#noteError(error);
        throw error;
      } finally {
        this.#announce();
      }
    });
  }

  pair(): Promise<void> {
    return this.inStep(async () => {
      const { webhook } = await this.client.json<PairingStatus>('POST pairing');
      if (await this.isPaired()) return;
      if (webhook) await this.store.skipUnsentAlerts();
      await this.store.settings.update('pairing', () => NOTHING_AGREED);
    }, true);
  }

  unpair(): Promise<void> {
    return this.inStep(async () => {
      // So that the schedules which other browsers have added come back too.
      await this.#step(false).catch(() => {});
      await this.client.json('DELETE pairing', { query: { device: this.store.device } });
    });
  }

  async exclusively<Result>(work: (turn: Turn) => Promise<Result>): Promise<Result> {
    const turn = new AbortController();
    this.#turns.add(turn);
    this.#turnsBegun++;
    this.#announce();
    const ready = this.#getReady(turn);
    ready.catch(() => {});
    try {
      return await work({ ready, lost: turn.signal });
    } finally {
      this.#turns.delete(turn);
      // A run that was halted while it waited need not wait for the command again.
      const lettingGo = this.inStep().catch(() => {});
      if (this.#lease) await lettingGo;
    }
  }

  /** The log is safe here already, so a copy that fails is no reason to fail the run. */
  copySegment = async (name: string, content: Blob) =>
    this.#lease?.copySegment(name, content).catch(() => {});

  /** The wait for a lease is outside the queue, so that changes still reach the command. */
  async #getReady(turn: AbortController): Promise<void> {
    do {
      if (await this.isPaired()) await this.#takeLease();
      await this.inStep(undefined, true);
    } while (this.#turns.has(turn) && !this.#lease && (await this.isPaired()));
  }

  async #step(isForced: boolean): Promise<void> {
    const { store, client } = this;
    let agreed = await store.settings.get('pairing');
    if (!agreed) return;
    const [wasFetching, turnsBegun] = [this.#turns.size > 0, this.#turnsBegun];
    if (wasFetching && !this.#leasing) await this.#takeLease();

    let command = await this.#askStatus();
    if (!command.isPaired && command.endedBy === undefined) {
      // The command has lost its settings.
      command = await client.json<PairingStatus>('POST pairing');
      agreed = NOTHING_AGREED;
      await store.settings.update('pairing', () => NOTHING_AGREED);
    }
    this.#command = command;
    try {
      await this.#sync(command, isForced);
    } catch (error) {
      // A folder that cannot be synced must keep no schedule on, and no browser paired.
      if (command.isPaired) {
        await this.#sendSchedules(agreed, command);
        throw error;
      }
    }
    if (command.isPaired) await this.#sendSchedules(agreed, command);
    else await endPairing(store, agreed, command.endedBy === store.device);

    if (command.isPaired && (wasFetching || turnsBegun !== this.#turnsBegun)) return;
    const lease = this.#lease;
    this.#lease = undefined;
    await lease?.release().finally(() => lease.abandon());
  }

  /** A command that was suspended takes the request, and never answers. */
  #askStatus(): Promise<PairingStatus> {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    return this.client.json<PairingStatus>('GET pairing', { signal }).catch((error) => {
      throw signal.aborted ? new CommandStoppedError() : error;
    });
  }

  async #sync({ folderStamp }: PairingStatus, isForced: boolean): Promise<void> {
    const { backup } = this.store;
    this.folder.noteStamp(folderStamp);
    try {
      if (isForced || this.#error instanceof CommandStoppedError) await backup.sync(this.folder);
      else await backup.syncIfChanged(this.folder);
    } catch (error) {
      // What a stopped command has is still a backup.
      if (error instanceof CommandStoppedError) throw error;
      await backup.noteFailure(messageOf(error));
    }
    if (backup.failure) throw new LarderError(backup.failure);
    this.#syncedEntries = (await this.store.settings.get('lastCommandSync'))?.entries ?? -1;
  }

  async #sendSchedules(agreed: PairingNote, command: PairingStatus): Promise<void> {
    const { change } = await unsentChange(this.store, agreed, command.accounts);
    // Work that began during this step has no lease yet, and the next step is its own.
    if (this.#turns.size > 0 && !this.#lease && !this.#leasing) return;
    const answer = change ? await this.client.json<PairingStatus>('PUT pairing', { body: change }) : command;
    await agreeWith(this.store, agreed, change, answer);
    this.#command = answer;
  }

  async #takeLease(): Promise<void> {
    if (this.#lease) return;
    this.#leasing ??= Lease.acquire(this.client, (lost) => this.#noteLoss(lost))
      .then((lease) => {
        this.#lease = lease;
      })
      .finally(() => {
        this.#leasing = undefined;
      });
    await this.#leasing;
  }

  #noteLoss(lease: Lease): void {
    if (this.#lease !== lease) return;
    this.#lease = undefined;
    for (const turn of this.#turns) turn.abort(new CommandStoppedError());
  }

  #noteError(error: unknown): void {
    this.#error = error;
    if (this.#turns.size > 0) return;
    this.#lease?.abandon();
    this.#lease = undefined;
  }

  /** Only a change, since every screen reads again on hearing of one. */
  #announce(): void {
    const facts = [this.#command, String(this.#error), this.#syncedEntries, this.#turns.size, !this.#lease];
    const before = this.#announced;
    this.#announced = JSON.stringify(facts);
    if (this.#announced !== before && (this.#command || this.#error)) this.store.announceChange();
  }
}
