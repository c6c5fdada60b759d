import type { Import } from '../journal/entries.ts';
import { labelOfPath, mentions, partitionSourceOf, pathOf } from '../name-words.ts';
import type { QuestionKind } from './question.ts';

/** A file of the collection, or one of the drop that has passed the check. */
export interface KnownFile
  extends Pick<Import, 'id' | 'name' | 'folder' | 'modified' | 'recipeId' | 'answers'> {
  /** The source of most of its records, and whether that was set for the file. */
  source: string;
  isSourceSet: boolean;
  /** The source that they would have had otherwise. */
  ownSource: string;
  isStored: boolean;
  hasGrown?: boolean;
}

type Named = Pick<KnownFile, 'recipeId' | 'name' | 'folder'>;

interface Scraper {
  /** By label, then by source, the latest file. */
  latest: Map<string, Map<string, KnownFile>>;
  /** By kind, and by kind and label. */
  answers: Map<string, string>;
}

export function knownFileOf(stored: Import): KnownFile {
  const { source, sources, fallbackSource, tails } = stored;
  const ownSource = sources.includes(fallbackSource) ? fallbackSource : (sources[0] ?? fallbackSource);
  const answers = Object.assign({}, ...[stored, ...tails].map((part) => part.answers));
  return {
    ...stored,
    answers,
    source: source ?? ownSource,
    isSourceSet: source !== undefined,
    ownSource,
    isStored: true,
    hasGrown: tails.length > 0,
  };
}

/** What the earlier files say about a later one. */
export class KnownFiles {
  readonly all = new Map<string, KnownFile>();
  readonly #scrapers = new Map<string, Scraper>();

  constructor(files: Iterable<KnownFile>) {
    for (const file of files) this.add(file);
  }

  add(file: KnownFile): void {
    this.all.set(file.id, file);
    const { latest, answers } = this.#scraper(file.recipeId);
    const label = labelOfPath(pathOf(file));
    latest.set(label, (latest.get(label) ?? new Map<string, KnownFile>()).set(file.source, file));
    for (const [kind, answer] of Object.entries(file.answers ?? {}))
      answers.set(kind, answer).set(`${kind} ${label}`, answer);
  }

  /** The last answer about the recipe's files: all of them, or those with a label. */
  answerTo(kind: QuestionKind, recipeId: string, label?: string): string | undefined {
    return this.#scraper(recipeId).answers.get(label === undefined ? kind : `${kind} ${label}`);
  }

  /** The recipe's latest file of each label and source. */
  latestOf(recipeId: string): KnownFile[] {
    return [...this.#scraper(recipeId).latest.values()].flatMap((bySource) => [...bySource.values()]);
  }

  /** The recipe's latest file of each source, of those that are named as this one is. */
  namedAlike(file: Named): KnownFile[] {
    const labelled = (path: string) => [
      ...(this.#scraper(file.recipeId).latest.get(labelOfPath(path))?.values() ?? []),
    ];
    const alike = labelled(pathOf(file));
    // Only the command knows a file's folder, and it did not always.
    return alike.length > 0 ? alike : labelled(file.name).filter(({ folder }) => folder === undefined);
  }

  /** The source that a file's name gives it, if it gives just one. */
  sourceByName(file: Named): string | undefined {
    const [alike, path] = [this.namedAlike(file), pathOf(file)];
    if (alike.length > 0) return alike.length === 1 ? alike[0]?.source : undefined;
    const mentioned = new Set(
      [...this.#scrapers.keys()]
        .flatMap((id) => this.latestOf(id))
        .flatMap(({ source }) => (mentions(path, source) ? [source] : [])),
    );
    // "north" and "north east" are both in the name of a file from the second.
    return partitionSourceOf(path) ?? [...mentioned].sort((a, b) => b.length - a.length)[0];
  }

  #scraper(recipeId: string): Scraper {
    const scraper = this.#scrapers.get(recipeId) ?? { latest: new Map(), answers: new Map() };
    this.#scrapers.set(recipeId, scraper);
    return scraper;
  }
}
