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

/** What a record has of the things that it cannot do without. */
export interface Finding {
  key: string | undefined;
  isNamed: boolean;
  isPriced: boolean;
  /** It says why it has no price: it is sold out, or the price is on request. */
  isExcused: boolean;
  isInStock: boolean;
}

export class RuleCheck {
  readonly #read;

  constructor(readonly recipe: Recipe) {
    this.#read = fetchedRecordReader(recipe);
  }

  findingIn(record: RawRecord): Finding {
    const reading = this.#read(record);
    // A record that the user's own settings reject is a problem with its line, and no fault of the rules.
    const isKeyless = !reading || ('rejected' in reading && reading.rejected.reason === REASONS.noKey);
    const { key = isKeyless ? undefined : '', values = [] } = reading && 'key' in reading ? reading : {};
    const cleaned = (field: string) => values[Object.keys(this.recipe.fields).indexOf(field)];
    const price = String(rawValueOf(this.recipe, 'price', record) ?? '');
    return {
      key,
      isNamed: rawValueOf(this.recipe, 'name', record) !== undefined,
      // An amount that the recipe cannot read is the recipe's to mend, and a replay then brings it back.
      isPriced: Boolean(cleaned('price')) || /\d/.test(price),
      isExcused: cleaned('in_stock') === false || readStock(price) === false || ENQUIRY.test(foldCase(price)),
      isInStock: cleaned('in_stock') === true,
    };
  }
}
