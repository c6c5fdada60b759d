/** Whether a fetcher's rules still find what a page's records cannot do without. */

import { ENQUIRY } from '../clean/price-words.ts';
import { readStock } from '../clean/stock.ts';
import { isMissing } from '../clean/text.ts';
import { foldCase } from '../clean/words.ts';
import { REASONS } from '../recipe/flaws.ts';
import { getterFor } from '../recipe/paths.ts';
import { recordReader } from '../recipe/reader.ts';
import { DEFAULT_SOURCE, type Reading, type Rejection } from '../recipe/reading.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';

/** Reads the records of a fetch log, each of which says its own source and time. */
export function fetchedRecordReader(recipe: Recipe): (record: RawRecord) => Reading | Rejection | undefined {
  const read = recordReader(recipe)({ name: recipe.name, modified: 0, fallbackSource: DEFAULT_SOURCE });
  return (record) => read(record)[0];
}

/** The raw value that a recipe's field is read from. */
export function rawValueOf({ fields }: Recipe, field: string, record: RawRecord): unknown {
  const paths = [fields[field]?.from ?? []].flat();
  return paths.map((path) => getterFor(path)(record)).find((value) => !isMissing(value));
}

/** How many of a page's records have each thing. */
export interface Findings {
  records: number;
  keyed: number;
  named: number;
  priced: number;
  /** Those with no price that say why: they are sold out, or the price is on request. */
  excused: number;
  /** Those that say that they are in stock. */
  available: number;
}

export class RuleCheck {
  readonly #read;

  constructor(readonly recipe: Recipe) {
    this.#read = fetchedRecordReader(recipe);
  }

  findingsIn(records: readonly RawRecord[]): Findings {
    const { recipe } = this;
    const names = Object.keys(recipe.fields);
    const found = { records: records.length, keyed: 0, named: 0, priced: 0, excused: 0, available: 0 };
    for (const record of records) {
      const reading = this.#read(record);
      if (!reading || ('rejected' in reading && reading.rejected.reason === REASONS.noKey)) continue;
      const { values = [] } = 'key' in reading ? reading : {};
      const [price, stock] = [rawValueOf(recipe, 'price', record), values[names.indexOf('in_stock')]];
      // An amount that the recipe cannot read is the recipe's to mend, and a replay then brings it back.
      const isPriced = Boolean(values[names.indexOf('price')]) || /\d/.test(String(price ?? ''));
      const isOnRequest = ENQUIRY.test(foldCase(String(price ?? '')));
      found.keyed++;
      found.named += Number(rawValueOf(recipe, 'name', record) !== undefined);
      found.priced += Number(isPriced);
      found.excused += Number(!isPriced && (stock === false || isOnRequest || readStock(price) === false));
      found.available += Number(stock === true);
    }
    return found;
  }
}
