import type { Import } from '../journal/entries.ts';
import type { Sample } from '../recipe/proposal.ts';
import { recordReader } from '../recipe/reader.ts';
import type { FileContext, Reading, Rejection } from '../recipe/reading.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import type { Question } from './question.ts';

/** The same few words in each of two encodings. */
export interface EncodingDoubt {
  encoding: string;
  words: string;
  asWestern: string;
}

/** What the check decides about a file. The journal says what each setting means. */
export type FileSettings = Pick<
  Import,
  'date' | 'latest' | 'shifts' | 'answers' | 'source' | 'time' | 'correction'
>;

/** A file that is being imported. The check fills in its settings, or leaves it out. */
export interface Candidate
  extends Pick<Import, 'name' | 'folder' | 'modified' | 'fallbackSource' | 'recipeId'> {
  /** Its id among the files of the collection and of the drop. */
  id: string;
  label: string;
  /** The text above its header. */
  title: string;
  encodingDoubt?: EncodingDoubt;
  /** For a saved page, the part of its name that may date it. */
  datedName?: string;
  /**
   * `touched`: a repeat with a new modification time. `returned`: a repeat, with other content imported under its name
   * in between. `grown`: a log with new lines.
   */
  relation: 'new' | 'repeat' | 'touched' | 'returned' | 'grown';
  /** Its first records, or those of its new lines. */
  records: RawRecord[];
  /** A much larger sample, for when the first records raise a doubt that they cannot settle. */
  moreRecords(): Promise<RawRecord[]>;
  settings: FileSettings;
  leftOutBy?: Question;
}

/** The files that one recipe is to read. The check may amend the recipe. */
export interface Group {
  recipe: Recipe;
  /** The recipe as it has read the collection's files, if it has read any. */
  stored?: Recipe;
  /** The caller named it, and so said which scraper the files are from. */
  isGiven: boolean;
  files: Candidate[];
  /** Many records from a few of these files, after those of a file in the collection. */
  samples(files: readonly Candidate[], earlierId?: string): Promise<Sample[]>;
}

export const contextOf = ({ name, modified, fallbackSource, settings }: Candidate): FileContext => ({
  name,
  modified,
  fallbackSource,
  ...settings,
});

/** What the check compares of a record. */
export interface Offer {
  source: string;
  key: string;
  /** Its name, or else its key. */
  title: string;
  time: number;
  price: string | null;
  inStock: boolean | null;
}

/** Reads files by a recipe, as far as the check needs. */
export class OfferReader {
  readonly #readerFor;
  readonly #fields: string[];

  constructor(recipe: Recipe) {
    this.#readerFor = recordReader(recipe);
    this.#fields = Object.keys(recipe.fields);
  }

  results(file: FileContext, records: readonly RawRecord[]): (Reading | Rejection)[] {
    const read = this.#readerFor(file);
    return records.flatMap((record) => read(record));
  }

  offers(file: FileContext, records: readonly RawRecord[]): Offer[] {
    const [name = -1, price = -1, stock = -1] = ['name', 'price', 'in_stock'].map((one) =>
      this.#fields.indexOf(one),
    );
    return this.results(file, records)
      .filter((result) => 'key' in result)
      .map(({ source, key, time, values }) => ({
        source,
        key,
        title: String(values[name] ?? key),
        time,
        price: values[price]?.toString() ?? null,
        inStock: typeof values[stock] === 'boolean' ? values[stock] : null,
      }));
  }
}
