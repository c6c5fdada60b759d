import pLimit from 'p-limit';
import { LarderError, messageOf } from '../../core/errors.ts';
import {
  type PairingNote,
  type PairingStatus,
  type PairingView,
  TURN_MS,
} from '../../core/pairing-protocol.ts';
import type { PairingStore } from '../../store/api/pairing.ts';
import { type CommandClient, CommandStoppedError } from '../command/client.ts';
import { type FetchingGuard, type Turn, TurnOver } from '../context.ts';
import { CommandFolder } from './command-folder.ts';
import { Lease } from './lease.ts';
import { agreeWith, firstNote, settleSchedules, unsentChange } from './schedules.ts';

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
    return (await this.#agreed()) !== undefined;
  }

  async view(): Promise<PairingView> {
    const agreed = await this.#agreed();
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
      lostWebhook: agreed?.lostWebhook,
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
      await this.#tellIfTakenBack();
      const { webhook } = await this.client.json<PairingStatus>('POST pairing');
      if (await this.isPaired()) return;
      if (webhook) await this.store.skipUnsentAlerts();
      const note = await firstNote(this.store);
      await this.store.settings.update('pairing', () => note);
    }, true);
  }

  unpair(): Promise<void> {
    return this.inStep(async () => {
      // So that the schedules which other browsers have added come back too.
      await this.#step(false).catch(() => {});
      await this.client.json('DELETE pairing', { query: { device: this.store.device } });
    });
  }

  /** Unpairs while the command is stopped. It is told as soon as it answers. */
  takeBack(): Promise<void> {
    return this.inStep(async () => {
      const agreed = await this.#agreed();
      if (!agreed) return;
      await settleSchedules(this.store, agreed, true);
      await this.store.settings.update('pairing', () => ({ ...agreed, isTakenBack: true }));
      this.store.announceChange();
    });
  }

  forgetLostWebhook(): Promise<void> {
    return this.inStep(async () => {
      await this.store.settings.update('pairing', (note) => note && { ...note, lostWebhook: undefined });
      this.store.announceChange();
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
      const [lease, lettingGo] = [this.#lease, this.inStep().catch(() => {})];
      if (lease) await lettingGo;
      // Or two runs would keep the lease between them.
      if (turn.signal.reason instanceof TurnOver) await lease?.ended;
    }
  }

  /** The log is safe here already, so a copy that fails is no reason to fail the run. */
  copySegment = async (name: string, content: Blob) =>
    this.#lease?.copySegment(name, content).catch(() => {});

  async #agreed(): Promise<PairingNote | undefined> {
    const note = await this.store.settings.get('pairing');
    return note?.isTakenBack ? undefined : note;
  }

  async #tellIfTakenBack(): Promise<void> {
    const { store, client } = this;
    const note = await store.settings.get('pairing');
    if (!note?.isTakenBack) return;
    let command = await this.#askStatus();
    if (command.isPaired) command = await client.json('DELETE pairing', { query: { device: store.device } });
    // What it has fetched since it started is then not fetched again.
    await this.#sync(command, true).catch(() => {});
    if ((command.endedBy ?? store.device) !== store.device) await settleSchedules(store, note, false);
    await store.settings.update('pairing', () => undefined);
    store.announceChange();
  }

  /** The wait for a lease is outside the queue, so that changes still reach the command. */
  async #getReady(turn: AbortController): Promise<void> {
    do {
      if (await this.isPaired()) await this.#takeLease();
      await this.inStep(undefined, true);
    } while (this.#turns.has(turn) && !this.#lease && (await this.isPaired()));
  }

  async #step(isForced: boolean): Promise<void> {
    const { store, client } = this;
    await this.#tellIfTakenBack().catch(() => {});
    let agreed = await this.#agreed();
    if (!agreed) return;
    const [wasFetching, turnsBegun] = [this.#turns.size > 0, this.#turnsBegun];
    if (wasFetching && !this.#leasing) await this.#takeLease();
    if (this.#lease && Date.now() - this.#lease.since >= TURN_MS)
      for (const turn of this.#turns) turn.abort(new TurnOver());

    let command = await this.#askStatus();
    const isEmpty = !command.isPaired && command.endedBy === undefined;
    if (isEmpty || (command.isPaired && agreed.settingsId && agreed.settingsId !== command.settingsId)) {
      // The command has lost its settings. Another browser may have found that out first.
      if (isEmpty) command = await client.json<PairingStatus>('POST pairing');
      const note = { ...(await firstNote(store)), lostWebhook: agreed.webhookHost ?? agreed.lostWebhook };
      agreed = note;
      await store.settings.update('pairing', () => note);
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
    else {
      await settleSchedules(store, agreed, command.endedBy === store.device);
      await store.settings.update('pairing', () => undefined);
    }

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
