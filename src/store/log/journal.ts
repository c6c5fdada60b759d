import pLimit from 'p-limit';
import { LarderError } from '../../core/errors.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Change, EntryId, JournalEntry } from '../../core/journal/entries.ts';
import { asRead, FORMAT, faultsOf, spellEntries, type Unreadable } from '../../core/journal/format.ts';
import type { Decision } from '../../core/journal/restoring.ts';
import {
  collectionIn,
  countLost,
  entriesBeyond,
  type LarderState,
  stateAfter,
  stateOf,
  toRecord,
} from '../../core/journal/state.ts';
import type { Files } from '../platform/files.ts';
import { journalPath, MANIFEST, manifestOf, readJournals, readManifest } from './larder-folder.ts';

const DEVICE = 'device';

/** The user's decisions, on this device and on those that it has merged with. */
export class Journal {
  state: LarderState;
  readonly #writes = pLimit(1);

  private constructor(
    private readonly files: Files,
    readonly device: string,
    public entries: readonly JournalEntry[],
    private readonly refused: readonly Unreadable[],
    private readonly announceChange: () => void,
  ) {
    this.state = stateOf(entries);
  }

  /** Refuses a newer format before it writes anything. */
  static async open(files: Files, announceChange = () => {}): Promise<Journal> {
    const manifest = await readManifest(files);
    // A line that is no JSON was cut short by a crash, and so was never confirmed to the user.
    const journals = await readJournals(files);
    const entries = journals.flatMap((journal) => journal.entries);
    if (!manifest) await files.write(MANIFEST, manifestOf());
    const stored = await (await files.read(DEVICE))?.text();
    const device = stored || crypto.randomUUID();
    if (!stored) await files.write(DEVICE, new Blob([device]));
    return new Journal(
      files,
      device,
      entriesBeyond([], entries),
      journals.flatMap(({ unreadable }) => unreadable),
      announceChange,
    );
  }

  get collections(): LarderState['collections'] {
    return this.state.collections;
  }

  /** Why each entry that is whole, and still cannot be read, is refused. */
  get unreadable(): string[] {
    return faultsOf(this.refused, this.entries);
  }

  get lostEntries(): number {
    return Math.max(countLost(this.entries), this.unreadable.length);
  }

  /** By any id that it has had. */
  find(id: string): Collection | undefined {
    return collectionIn(this.state, id);
  }

  collection(id: string): Collection {
    const collection = this.find(id);
    if (!collection) throw new LarderError('This collection no longer exists.');
    return collection;
  }

  /** A collection as it will be once these changes are recorded. */
  collectionAfter(id: string, changes: Change[]): Collection {
    const entry = this.#entryAfter(this.entries, { changes: toRecord(this.state, changes) });
    return collectionIn(stateAfter(this.state, [entry]), id) ?? this.collection(id);
  }

  record(changes: Change[], withdraws?: EntryId[]): Promise<EntryId> {
    return this.#writes(async () => {
      const entry = this.#entryAfter(this.entries, { changes: toRecord(this.state, changes), withdraws });
      await this.files.append(journalPath(this.device), [new TextEncoder().encode(spellEntries([entry]))]);
      this.entries = [...this.entries, entry];
      this.state = withdraws ? stateOf(this.entries) : stateAfter(this.state, [entry]);
      return { clock: entry.clock, device: entry.device };
    });
  }

  /** Records a decision that no table depends on. */
  async note(change: Change): Promise<void> {
    await this.record([change]);
    this.announceChange();
  }

  /** Runs work that records decisions and carries them out. If it fails or is cancelled, they are withdrawn. */
  async decide<Result>(
    work: (record: (changes: Change[]) => Promise<void>) => Promise<Result>,
  ): Promise<Result> {
    const recorded: EntryId[] = [];
    try {
      return await work(async (changes) => {
        if (changes.length > 0) recorded.push(await this.record(changes));
      });
    } catch (error) {
      if (recorded.length > 0) await this.record([], recorded);
      throw error;
    } finally {
      this.announceChange();
    }
  }

  /** Adds another journal's entries and the given decisions, atomically. The decisions are recorded as they are. */
  merge(others: readonly JournalEntry[], decisions: Decision[] = []): Promise<void> {
    return this.#writes(async () => {
      const entries = [...this.entries, ...entriesBeyond(this.entries, others)];
      for (const decision of decisions) entries.push(this.#entryAfter(entries, decision));
      if (entries.length === this.entries.length) return;
      const path = journalPath(this.device);
      const added = spellEntries(entries.slice(this.entries.length));
      await this.files.write(path, new Blob([(await this.files.read(path)) ?? '', added]));
      [this.entries, this.state] = [entries, stateOf(entries)];
    });
  }

  #entryAfter(entries: readonly JournalEntry[], decision: Decision): JournalEntry {
    const clock = entries.reduce((latest, entry) => Math.max(latest, entry.clock), 0) + 1;
    return asRead({ format: FORMAT, clock, device: this.device, at: Date.now(), ...decision });
  }
}
