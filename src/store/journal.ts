import PQueue from 'p-queue';
import { LarderError } from '../core/errors.ts';
import type { Change, EntryId, JournalEntry } from '../core/journal/entries.ts';
import { type Collection, collectionsOf } from '../core/journal/state.ts';
import type { Files } from './platform/files.ts';

const JOURNAL = 'journal';
const DEVICE = 'device';

/** The user's decisions, kept as one append-only JSONL file per device. */
export class Journal {
  collections: ReadonlyMap<string, Collection>;
  readonly #files: Files;
  readonly #device: string;
  readonly #entries: JournalEntry[];
  readonly #writes = new PQueue({ concurrency: 1 });

  private constructor(files: Files, device: string, entries: JournalEntry[]) {
    this.#files = files;
    this.#device = device;
    this.#entries = entries;
    this.collections = collectionsOf(entries);
  }

  static async open(files: Files): Promise<Journal> {
    const logs = await Promise.all(
      (await files.list(JOURNAL)).map((name) => files.read(`${JOURNAL}/${name}`)),
    );
    const texts = await Promise.all(logs.map((log) => log?.text() ?? ''));
    return new Journal(files, await deviceOf(files), texts.flatMap(parseLog));
  }

  collection(id: string): Collection {
    const collection = this.collections.get(id);
    if (!collection) throw new LarderError('This collection no longer exists.');
    return collection;
  }

  record(changes: Change[]): Promise<EntryId> {
    return this.#append({ changes });
  }

  async withdraw({ clock, device }: EntryId): Promise<void> {
    await this.#append({ changes: [], withdraws: [{ clock, device }] });
  }

  #append(body: Pick<JournalEntry, 'changes' | 'withdraws'>): Promise<JournalEntry> {
    return this.#writes.add(async () => {
      const clock = this.#entries.reduce((latest, entry) => Math.max(latest, entry.clock), 0) + 1;
      const entry = { clock, device: this.#device, at: Date.now(), ...body };
      // Starting on a fresh line keeps this entry apart from one that a crash cut short.
      const line = new TextEncoder().encode(`\n${JSON.stringify(entry)}`);
      await this.#files.append(`${JOURNAL}/${this.#device}.jsonl`, [line]);
      this.#entries.push(entry);
      this.collections = collectionsOf(this.#entries);
      return entry;
    });
  }
}

function parseLog(text: string): JournalEntry[] {
  return text.split('\n').flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      // An entry that was cut short was never confirmed to the user.
      return [];
    }
  });
}

async function deviceOf(files: Files): Promise<string> {
  const stored = await (await files.read(DEVICE))?.text();
  if (stored) return stored;
  const device = crypto.randomUUID();
  await files.append(DEVICE, [new TextEncoder().encode(device)]);
  return device;
}
