/** The steps from dropped files to a report, as the store and the screens exchange them. */

import { LarderError } from './errors.ts';
import type { Tally } from './history/report.ts';
import type { Import } from './journal/entries.ts';
import type { EncodingDoubt, FileSettings } from './judge/candidate.ts';
import type { Question, Refusal, Reply } from './judge/question.ts';
import type { AddedRates } from './rates/views.ts';
import type { Caution, Review } from './recipe/proposal.ts';
import type { FileContext, Reading, Rejection } from './recipe/reading.ts';
import type { Recipe } from './recipe/schema.ts';
import type { RawRecord } from './values.ts';
import type { SuspectView } from './views.ts';
import type { SiteRules } from './web/site-rules/rule.ts';

/** A collection that exists, or the name for one that an import should create. */
export type Target = { id: string } | { name: string };

export interface IncomingFile
  extends Pick<Import, 'fallbackSource' | 'folder' | 'table' | 'format' | 'choices' | 'shape' | 'paths'> {
  file: File;
  /** Its first records, so that it need not be opened for them again. */
  sample: RawRecord[];
  /** The text above its header. */
  title: string;
  encodingDoubt?: EncodingDoubt;
  /** For a saved page: the part of its name that may date it, and the rules that it is read by. */
  page?: { datedName: string; siteRules: SiteRules };
  /** The sheets or tables on offer, and the places that could hold its records. */
  tables: string[];
  recordsPaths: string[];
  /** Known once the import has been planned. */
  sha256?: string;
  /** A first guess at its date, and any source or time that the user has set. The check decides the rest. */
  settings: FileSettings;
  /** A known scraper's usual file needs no preview, unless the check has a question about it. */
  isRoutine: boolean;
}

export const contextOf = ({
  file,
  fallbackSource,
  settings,
}: Pick<IncomingFile, 'file' | 'fallbackSource' | 'settings'>): FileContext => ({
  name: file.name,
  modified: file.lastModified,
  fallbackSource,
  ...settings,
});

/** Files from one scraper, and the recipe to read them with. */
export interface FileSet {
  incomingFiles: IncomingFile[];
  recipe: Recipe;
  /** The id of the stored recipe that this one is or replaces, or the id that a new one will have. */
  recipeId: string;
  /** A script or the command named the recipe. */
  isGiven?: boolean;
  cautions: Caution[];
}

/** An import as it stands in the preview. */
export interface ImportDraft {
  /** The id of the batch that the files make. The caller chooses it, so that a repeated call is reported as the first. */
  batch?: string;
  target: Target;
  fileSets: FileSet[];
  /** By question id. */
  replies: Record<string, Reply>;
}

/** What the check makes of a draft. */
export interface ImportReview {
  questions: Question[];
  /** For each file set, its recipe with the answers applied, and what is decided about each of its files. */
  fileSets: {
    recipeId: string;
    recipe: Recipe;
    /** The recipe differs from the one that has read earlier files. */
    replays: boolean;
    files: { settings: FileSettings; state: 'new' | 'repeat' | 'undecided' | 'left out' }[];
  }[];
}

export function nothingImported(refused: readonly Refusal[]): LarderError {
  const reasons = refused.map(({ name, reason }) => `${name} was not imported. ${reason}`);
  return new LarderError(reasons.join('\n') || 'There are no files to import.');
}

export interface LookupFile {
  file: File;
  /** The table's. */
  name: string;
  /** It has the very bytes that the table has. */
  isSame: boolean;
}

export interface ImportPlan {
  fileSets: FileSet[];
  /** The ECB's files, which go to the larder's rates and to no collection. */
  rateFiles: File[];
  /** Versions of the user's own tables, which are no scrapes. */
  lookupFiles: LookupFile[];
  refused: Refusal[];
  /** The names of the files that programs keep beside their data, such as `_SUCCESS`. */
  passedOver: string[];
  notes: string[];
}

export interface ImportReport extends Tally {
  /** Empty if no items came, for a collection that does not exist. */
  collectionId: string;
  rates: AddedRates[];
  files: (Tally & { name: string; importId: string })[];
  /** The prices in these files that are suspect, and a few of them. */
  suspect: number;
  suspectExamples: SuspectView[];
  /** Files that are not data, or that raise a question. They changed nothing. */
  refused: Refusal[];
  /** What a preview would have pointed out. */
  notes: string[];
}

/** What to try a recipe on: files that are about to be imported, or else those that `recipeId` has read. */
export interface PreviewFiles {
  collectionId?: string;
  recipeId: string;
  incomingFiles?: IncomingFile[];
}

export interface Preview extends Review {
  /** The recipe that was tried, with the spellings that the records settle filled in. */
  recipe: Recipe;
  /** The names of the files that it is for. */
  fileNames: string[];
  /** Every path in the sampled records, with a value. */
  paths: { path: string; example: string }[];
  rows: (Reading | Rejection)[];
  sampled: { records: number; items: number; rejected: number; unreadable: Map<string, number> };
}

export interface TableCounts {
  items: number;
  history: number;
  problems: number;
}

export interface ReplayReport extends Tally {
  items: number;
}

/** What saving a recipe, or replacing a table, would do. */
export interface ReplayForecast {
  before: TableCounts;
  after: TableCounts;
  /** Per field, and for `key`, `source` and `time`: the records that would be read differently. */
  changes: { field: string; records: number; examples: { key: string; before: string; after: string }[] }[];
}
