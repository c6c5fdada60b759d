import { sizeOf } from '../../core/journal/parts.ts';
import type { UnfinishedWork } from '../../core/views.ts';
import type { Journal } from '../log/journal.ts';
import { StorageFullError } from '../platform/errors.ts';
import type { About, Job, Jobs } from '../platform/jobs.ts';
import type { Settings } from '../platform/settings.ts';

/** Records which files are being imported, so that after a crash the user can be told what was lost. */
export class Unfinished {
  readonly #running = new Set<string>();

  constructor(
    private readonly settings: Settings,
    private readonly journal: Journal,
    private readonly jobs: Jobs,
  ) {}

  /** Runs a job whose input would be lost in a crash, because the job has yet to store it. */
  async run<Result>(
    kind: UnfinishedWork['kind'],
    inputs: readonly { name?: string; size?: number }[],
    about: About,
    work: (job: Job) => Promise<Result>,
  ): Promise<Result> {
    const described = inputs.map(({ name = 'a backup', size = 0 }) => ({ name, size }));
    const note = { id: crypto.randomUUID(), kind, at: Date.now(), files: described };
    this.#running.add(note.id);
    const noted = this.#update((notes) => [...notes, note]);
    void this.jobs.between(() => noted);
    const [outcome] = await Promise.allSettled([this.jobs.run(about, work)]);
    if (outcome.status === 'fulfilled') {
      const done = new Set(described.map(keyOf));
      await this.#update((notes) =>
        notes.map((old) => ({ ...old, files: old.files.filter((file) => !done.has(keyOf(file))) })),
      );
    } else if (!(outcome.reason instanceof StorageFullError)) await this.dismiss(note.id);
    this.#running.delete(note.id);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  /** Work that reached the journal is left out, since it resumes by itself. */
  async list(): Promise<UnfinishedWork[]> {
    const notes = ((await this.settings.get('unfinished')) ?? []).filter(({ id }) => !this.#running.has(id));
    return notes
      .map((note) => {
        const stored = this.#storedSince(note.at);
        return { ...note, files: note.files.filter((file) => !stored.has(keyOf(file))) };
      })
      .filter(({ files }) => files.length > 0);
  }

  dismiss(id: string): Promise<void> {
    return this.#update((notes) => notes.filter((note) => note.id !== id));
  }

  #storedSince(time: number): Set<string> {
    const stored = [...this.journal.collections.values()].flatMap(({ imports, recipes }) => [
      ...[...imports.values()].map((one) => ({ name: one.name, size: sizeOf(one), at: one.importedAt })),
      ...[...recipes.values()].map(({ recipe, savedAt }) => ({ name: recipe.name, size: 0, at: savedAt })),
    ]);
    return new Set(stored.filter(({ at }) => at >= time).map(keyOf));
  }

  /** A full disk may refuse a note, which is no reason to fail the work that it is about. */
  #update(change: (notes: UnfinishedWork[]) => UnfinishedWork[]): Promise<void> {
    return this.settings
      .update('unfinished', (notes = []) => change(notes).filter(({ files }) => files.length > 0))
      .catch(console.warn);
  }
}

const keyOf = ({ name, size }: UnfinishedWork['files'][number]) => `${size} ${name}`;
