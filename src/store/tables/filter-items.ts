/** Which items pass a filter. */
import { comparesValue, passes, type Test, testsOf } from '../../core/items/conditions.ts';
import type { Filter } from '../../core/items/filter.ts';
import { hasNoLimit, isSearched, wordsOf } from '../../core/items/search.ts';
import type { Value } from '../../core/values.ts';
import { columnIndex } from './layout.ts';
import { type Block, CUT, cellsOf, codeAt, cutShort, lineOf } from './listing-block.ts';
import { allItems, amountsIn, cached, folded, numberAt, type Selection, startsOf } from './listing-reads.ts';
import { itemsWithWord } from './long-texts.ts';
import type { ReadModel } from './read-model.ts';
import { listCurrencies } from './sources.ts';

const MOST_VALUES_SOUGHT = 8;

/** Gives the test for a block, which is then asked about its places in rising order. */
type BlockTest = (block: number) => (place: number) => boolean;

export const filterContextOf = ({ tables, currency }: ReadModel) => ({
  columns: tables.layout.columns,
  currency,
  currencies: listCurrencies(tables),
});

export const searchedColumns = ({ tables }: ReadModel) => [
  ...tables.layout.columns.filter(isSearched).map(({ name }) => name),
  'source',
  'key',
];

const latestOf = cached(
  (_: ReadModel): { filter?: string; selection?: Selection; ofAnyStatus?: Selection } => ({}),
);

/** The latest is remembered, since a list is read a page at a time. */
export function select(model: ReadModel, filter: Filter): Selection {
  const [latest, key] = [latestOf(model), JSON.stringify(filter)];
  if (latest.selection && latest.filter === key) return latest.selection;
  const tests = blockTestsOf(model, filter);
  const ofAnyStatus = allItems(model).map((all, block) =>
    tests.reduce((places, test) => (places.length > 0 ? places.filter(test(block)) : places), all),
  );
  const selection = filter.status
    ? ofAnyStatus.map((places, block) => {
        const statuses = model.finder.statusesIn(block);
        if (typeof statuses === 'string') return statuses === filter.status ? places : [];
        return places.filter((place) => statuses[place] === filter.status);
      })
    : ofAnyStatus;
  Object.assign(latest, { filter: key, selection, ofAnyStatus });
  return selection;
}

/** How many items would pass a filter but for its status. */
export function countOfAnyStatus(model: ReadModel, filter: Filter): number {
  select(model, filter);
  return latestOf(model).ofAnyStatus?.reduce((sum, places) => sum + places.length, 0) ?? 0;
}

function blockTestsOf(model: ReadModel, filter: Filter): BlockTest[] {
  const { search = '', suspect } = filter;
  const tests = testsOf(filter, filterContextOf(model));
  if (!tests) return [() => () => false];
  if (suspect === 'now') tests.push({ field: 'suspect', kind: 'boolean', oneOf: [true] });
  const all = tests.map((test) => (test.kind === 'text' ? textTest : otherTest)(model, test));
  if (suspect === 'ever') {
    const numbers = model.tables.history.countSuspectsBy('item');
    all.push((block) => (place) => numbers.has(numberAt(block, place)));
  }
  // The longest word rules out the most.
  const words = wordsOf(search).sort((a, b) => b.length - a.length);
  return [...all, ...words.map((word) => wordTest(model, word))];
}

/** Tests each value that repeats only once. */
function valueTest(block: Block, isWanted: (value: Value) => boolean): (place: number) => boolean {
  if ('codes' in block) {
    const wanted = block.values.map(isWanted);
    return (place) => wanted[codeAt(block, place)] === true;
  }
  const cells = cellsOf(block);
  return (place) => isWanted(cells[place] ?? null);
}

function otherTest(model: ReadModel, test: Test): BlockTest {
  return (index) => {
    const block = model.finder.block(test.field, index);
    if (test.kind !== 'money') return valueTest(block, (value) => passes(test, value));
    const [stated, amounts] = [cellsOf(block), amountsIn(model, test.field, index, test.currency)];
    return (place) => passes(test, stated[place] ?? null, amounts[place] ?? null);
  };
}

/** Where the listing holds a text folded or cut short, and that leaves the answer open, the item is read. */
function textTest(model: ReadModel, test: Test): BlockTest {
  const { field, isEmpty, oneOf, contains } = test;
  const { items, layout } = model.tables;
  const column = columnIndex(layout.columns, field);
  const mayBeCut = !hasNoLimit(field);
  const listed = oneOf?.map((value) => (mayBeCut ? cutShort(String(value)) : value));
  const [asListed, asLines] = [new Set<Value>(listed), new Set<Value>(listed?.map(lineOf))];
  const few = listed && listed.length <= MOST_VALUES_SOUGHT ? listed.map(lineOf) : undefined;
  return (index) => {
    const block = model.finder.block(field, index);
    const isLines = 'lines' in block;
    // Looking for a few values in the whole block is quicker than cutting it into lines.
    if (isLines && few && !few.some((line) => block.lines.includes(line))) return () => false;
    const isCut = mayBeCut && comparesValue(test) ? containing(block, CUT) : () => false;
    function itemPasses(place: number) {
      const [item] = items.numbered([numberAt(index, place)]);
      return passes(test, (field === 'key' ? item?.key : item?.values[column]) ?? null);
    }
    const hasText = contains === undefined ? () => true : containing(block, contains);
    const mayBe =
      isEmpty === undefined && !oneOf
        ? () => true
        : valueTest(
            block,
            (value) =>
              (isEmpty === undefined || isEmpty === (value === null)) &&
              (!oneOf || (isLines ? asLines : asListed).has(value)),
          );
    return (place) => {
      if (!mayBe(place)) return false;
      if (oneOf && (isLines || isCut(place))) return itemPasses(place);
      return hasText(place) || (isCut(place) && itemPasses(place));
    };
  };
}

function containing(block: Block, word: string): (place: number) => boolean {
  if (!('lines' in block))
    return valueTest(folded(block), (value) => typeof value === 'string' && value.includes(word));
  const [{ lines }, starts] = [block, startsOf(block)];
  let found = 0;
  return (place) => {
    const start = starts[place] ?? 0;
    if (found !== -1 && found < start) found = lines.indexOf(word, start);
    return found !== -1 && found < (starts[place + 1] ?? 0);
  };
}

/** A word is found in an item's texts, and also as the start of a word deep in a long text. */
function wordTest(model: ReadModel, word: string): BlockTest {
  const inLongTexts = itemsWithWord(model.tables.database, word);
  const names = searchedColumns(model);
  return (index) => {
    const tests = names.flatMap((name) => {
      const block = folded(model.finder.block(name, index));
      const mayHaveIt =
        'values' in block ? block.values.some((value) => String(value ?? '').includes(word)) : true;
      return mayHaveIt ? containing(block, word) : [];
    });
    return (place) => {
      for (const test of tests) if (test(place)) return true;
      return inLongTexts.size > 0 && inLongTexts.has(numberAt(index, place));
    };
  };
}
