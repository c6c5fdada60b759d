import { isDeepStrictEqual } from 'node:util';
import { DAY, MINUTE } from '../../core/days.ts';
import { LarderError, messageOf } from '../../core/errors.ts';
import type { CheckStatus, ScheduleStatus } from '../../core/pairing-protocol.ts';
import { webhookOf } from '../webhook.ts';
import type { Check, CheckResult } from './check-messages.ts';
import type { ServedFolder } from './served-folder.ts';
import type { PairingSettings, SettingsFile } from './settings.ts';

/** A timer stands still while the machine sleeps, so the clock is read often and no long timer is set. */
const TICK_MS = 2000;
/** The first retry is soon, since a browser that was writing to the folder is the likeliest cause. */
const RETRY_DELAYS_MS = [5000, MINUTE, 5 * MINUTE, 15 * MINUTE];
/** How long a check may go on while a browser waits to fetch. */
const YIELD_AFTER_MS = 10_000;
const WARN_AFTER_FAILURES = 4;
const OVERDUE_AFTER_MS = 45 * MINUTE;
/** With so long between two ticks, the machine has slept. */
const SLEPT_AFTER_MS = MINUTE;

interface Deps {
  settings: Pick<SettingsFile, 'read'>;
  folder: ServedFolder;
  check: Check;
  isBrowserFetching(): boolean;
  warn(text: string): void;
}

/** Decides when to check. Between checks it reads only its settings and the sizes of the journal's files. */
export class Scheduler {
  #fetchers: CheckStatus['fetchers'] = {};
  #failures: string[] = [];
  #webhookFailures: string[] = [];
  /** Checks in a row that have to be tried again, and those of them that failed other than at the webhook. */
  #failedChecks = 0;
  #failedInARow = 0;
  /** What the last check began with. */
  #seen: { settings: PairingSettings; journals: Record<string, string>; at: number } | undefined;
  #wakeAt = 0;
  #askedAt: number | undefined;
  /** The last that could be read, whose webhook is told if they no longer can. */
  #settings: PairingSettings | undefined;
  /** Browsers wait for the check, however long it takes. */
  #hasTurn = false;
  #awake = { since: 0, until: 0 };
  #checking: AbortController | undefined;
  #ticking: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly deps: Deps) {}

  status(): CheckStatus {
    return {
      isChecking:
        this.#askedAt !== undefined ||
        Object.values(this.#fetchers).some(({ run }) => this.#checking && run?.state === 'running'),
      fetchers: Object.fromEntries(
        Object.entries(this.#fetchers).map(([id, status]) => [id, this.#withOverdue(status)]),
      ),
      failures: this.#failures,
      webhookFailures: this.#webhookFailures,
      retryAt: this.#failedChecks > 0 ? this.#wakeAt : null,
    };
  }

  start(): void {
    this.#timer = setInterval(() => this.tick(), TICK_MS).unref();
    this.tick();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await this.interrupt();
  }

  /** Checks, if there is a reason to. Resolves when that check, or the one under way, is done. */
  tick(): Promise<void> {
    const now = Date.now();
    this.#awake = { since: now - this.#awake.until > SLEPT_AFTER_MS ? now : this.#awake.since, until: now };
    this.#ticking ??= this.#checkIfDue()
      .catch((error) => {
        this.#seen = undefined;
        this.#noteFailures([messageOf(error)]);
      })
      .finally(() => {
        this.#ticking = undefined;
      });
    return this.#ticking;
  }

  checkNow(): void {
    this.#askedAt = Date.now();
    this.tick();
  }

  /** Something has changed that neither the journal nor the settings show. */
  wake(): void {
    this.#wakeAt = 0;
    this.tick();
  }

  /** Pauses the check that is under way. The next goes on from there. */
  async interrupt(): Promise<void> {
    this.#checking?.abort();
    await this.#ticking;
  }

  yieldToBrowser(): void {
    const checking = this.#checking;
    setTimeout(() => this.#isBrowserFirst() && checking?.abort(), YIELD_AFTER_MS).unref();
  }

  /** Does what a browser's long run has kept waiting. */
  async takeTurn(): Promise<void> {
    this.#hasTurn = true;
    await this.#ticking;
    await this.tick();
    this.#hasTurn = false;
  }

  #isBrowserFirst(): boolean {
    return !this.#hasTurn && this.deps.isBrowserFetching();
  }

  #withOverdue(status: ScheduleStatus): ScheduleStatus {
    const { name, nextAt, run, failure } = status;
    const late = this.#awake.until - Math.max(nextAt ?? Infinity, this.#awake.since);
    if (failure || late < OVERDUE_AFTER_MS || run?.state === 'running') return status;
    return { ...status, failure: `The check of ${name} is overdue.` };
  }

  async #checkIfDue(): Promise<void> {
    const checking = new AbortController();
    this.#checking = checking;
    try {
      const settings = await this.deps.settings.read();
      if (this.#settings?.isPaired && !settings.isPaired && settings.endedBy === undefined)
        throw new LarderError(
          'The pairing’s settings are gone, so nothing is checked. Open Larder in a paired browser.',
        );
      this.#settings = settings;
      if (!settings.isPaired) return this.#forget();
      const [journals, now, seen] = [await this.deps.folder.journalStamps(), Date.now(), this.#seen];
      const isChanged = !isDeepStrictEqual(settings, seen?.settings);
      if (!this.#timer || this.#isBrowserFirst()) return;
      const isDue = isChanged || this.#askedAt !== undefined || now >= this.#wakeAt || now < (seen?.at ?? 0);
      if (seen && !isDue && (await this.deps.folder.hasOnlyReadAlerts(seen.journals, journals))) {
        seen.journals = journals;
        return;
      }
      if (checking.signal.aborted) return;
      if (Object.keys(settings.schedules).length === 0 && !settings.webhook) return this.#forget();
      this.#seen = { settings, journals, at: now };
      await this.#check(settings, isChanged && seen !== undefined, checking.signal);
    } finally {
      this.#checking = undefined;
    }
  }

  async #check({ schedules, accounts, webhook }: PairingSettings, isChanged: boolean, stop: AbortSignal) {
    const { folder, check } = this.deps;
    const askedAt = this.#askedAt;
    try {
      await folder.prepare();
      const order = { folder: folder.path, schedules, accounts, webhook, askedAt, isChanged };
      this.#take(await check(order, stop, (id, status) => this.#showProgress(id, status)));
    } catch (error) {
      for (const [id, { run, ...status }] of Object.entries(this.#fetchers))
        if (run?.state === 'running')
          this.#showProgress(id, { ...status, run: { ...run, state: 'stopped' } });
      if (!stop.aborted) this.#noteFailures([messageOf(error)]);
    }
    if (askedAt === this.#askedAt) this.#askedAt = undefined;
    if (stop.aborted) this.#wakeAt = 0;
  }

  #showProgress(id: string, status: ScheduleStatus): void {
    this.#fetchers = { ...this.#fetchers, [id]: status };
  }

  #take({ fetchers, ran, failures, webhookFailures, ownJournal }: CheckResult): void {
    for (const [id, status] of Object.entries(fetchers)) {
      const earlier = this.#fetchers[id];
      if (status.failure) this.deps.warn(status.failure);
      // A failure stands until the fetcher has run again, here or in a browser.
      if (!ran.includes(id) && earlier?.lastAt === status.lastAt) status.failure = earlier.failure;
    }
    this.#fetchers = fetchers;
    Object.assign(this.#seen?.journals ?? {}, ownJournal);
    const times = Object.values(fetchers).flatMap(({ nextAt }) => nextAt ?? []);
    this.#noteFailures(failures, webhookFailures, Math.min(Date.now() + DAY, ...times));
  }

  #noteFailures(failures: string[], webhookFailures = this.#webhookFailures, nextAt = Infinity): void {
    const [all, known] = [
      [...failures, ...webhookFailures],
      [...this.#failures, ...this.#webhookFailures],
    ];
    for (const failure of all) if (!known.includes(failure)) this.deps.warn(failure);
    [this.#failures, this.#webhookFailures] = [failures, webhookFailures];
    const delay = RETRY_DELAYS_MS[Math.min(this.#failedChecks, RETRY_DELAYS_MS.length - 1)] ?? 0;
    this.#failedChecks = all.length > 0 ? this.#failedChecks + 1 : 0;
    this.#failedInARow = failures.length > 0 ? this.#failedInARow + 1 : 0;
    if (this.#failedInARow === WARN_AFTER_FAILURES) void this.#warnWebhook();
    this.#wakeAt = Math.min(nextAt, all.length > 0 ? Date.now() + delay : Infinity);
  }

  /** With the tab closed, nobody sees the screen. */
  async #warnWebhook(): Promise<void> {
    const { webhook } = this.#settings ?? {};
    try {
      if (webhook) await webhookOf(webhook.address, webhook.format).warn();
    } catch (error) {
      this.deps.warn(messageOf(error));
    }
  }

  #forget(): void {
    [this.#fetchers, this.#failures, this.#seen, this.#askedAt] = [{}, [], undefined, undefined];
    [this.#webhookFailures, this.#failedChecks, this.#failedInARow] = [[], 0, 0];
  }
}
