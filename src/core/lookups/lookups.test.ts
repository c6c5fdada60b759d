import { describe, expect, test } from 'vitest';
import { tablesIn, withTableReplaced } from '../formula/table-names.ts';
import { parseRecipe } from '../recipe/parse.ts';
import { recordReader } from '../recipe/reader.ts';
import { plainText } from '../values.ts';
import { meaningOf } from './cells.ts';
import { guessColumns } from './guess-columns.ts';
import { checkedLookupName, proposeLookupName } from './names.ts';
import { lookupArgumentAt } from './typing.ts';

const tableOf = (name, [keys, ...rows], clues = {}) => ({ name, rows, ...guessColumns(keys, rows, clues) });

const TABLES = [
  tableOf('costs', [
    ['sku', 'cost', 'supplier', 'rooms'],
    ['A-1', '1,50 €', 'Acme', '3'],
    ['007', '1.200,00 €', 'Bolt', '1,5'],
    ['twice', '2 €', 'Acme', null],
    ['TWICE', '2,00 €', 'Bolt', null],
    ['ask', 'on request', null, null],
    ['42', '$3', null, null],
  ]),
  tableOf('kinds', [
    ['keyword', 'kind'],
    ['oil', 'oil'],
    ['olive oil', 'olive oil'],
    ['ham', 'meat'],
    ['egg', 'eggs'],
    ['Café', 'coffee'],
    ['masło', 'butter'],
    ['牛奶', 'milk'],
    ['hair oil', null],
    ['tea', 'drink'],
    ['TEA', 'herb'],
  ]),
];

const recipeOf = (formula, type = 'text', more = {}) => ({
  name: 'shop',
  key: ['id'],
  fields: {
    id: { from: 'id', type: 'text' },
    name: { from: 'name', type: 'text' },
    price: { from: 'price', type: 'money' },
    result: { formula, type },
  },
  ...more,
});

function resultOf(formula, name, type = 'text') {
  const recipe = parseRecipe(recipeOf(formula, type), TABLES);
  const read = recordReader(recipe)({ name: 'a', modified: 0, fallbackSource: 's', lookups: TABLES });
  const [{ values, flaws }] = read({ id: '1', name, price: '10 EUR' });
  return flaws[0]?.text ?? (values[3] === null ? null : plainText(values[3], type));
}

test.each([
  [`price - lookup('costs', name, 'cost')`, ' a-1 ', 'money', '8.5 EUR'],
  [`lookup('Costs', name, 'COST')`, '007', 'money', '1200 EUR'],
  [`lookup('costs', name, 'cost')`, '7', 'money', null],
  [`lookup('costs', name, 'cost') ?? 0`, 'none', 'number', '0'],
  [`lookup('costs', number(name), 'cost')`, '42.0', 'money', '3 USD'],
  [`price - lookup('costs', name, 'cost')`, '42', 'money', 'EUR and USD are different currencies'],
  [`lookup('costs', name, 'cost')`, 'twice', 'money', '2 EUR'],
  [
    `lookup('costs', name, 'supplier')`,
    'twice',
    'text',
    'in costs, the supplier of "twice" is both "Acme" and "Bolt"',
  ],
  [
    `lookup('costs', name, 'cost')`,
    'ask',
    'money',
    'in costs, the cost of "ask" is "on request", which is not a number',
  ],
  [`lookup('costs', 3 / 2, 'sku', 'rooms')`, '', 'text', '007'],
  [`lookup('costs', name, 'sku') + lookup('costs', name, 'supplier') + '!'`, '007', 'text', '007Bolt!'],
])('%s for "%s"', (formula, name, type, expected) => {
  expect(resultOf(formula, name, type)).toBe(expected);
  expect(() => parseRecipe(recipeOf(formula, type))).not.toThrow();
});

test.each([
  ['Extra virgin OLIVE-oil, 1 l', 'olive oil'],
  ['Olive leaf oil', 'oil'],
  ['Shampoo and foil', null],
  ['Egg and ham', 'meat'],
  ['CAFE molido', 'coffee'],
  ['Maslo extra', 'butter'],
  ['纯牛奶1L', 'milk'],
  ['Argan hair oil', null],
  ['Green tea', 'in kinds, the kind of "tea" is both "drink" and "herb"'],
])('the keyword in "%s"', (name, expected) => {
  expect(resultOf(`lookup_keyword('kinds', name, 'kind')`, name)).toBe(expected);
});

test.each([
  [`lookup('cots', name, 'cost')`, {}, 'character 8, the collection has no table "cots". It has "costs" and'],
  [`lookup('costs', name, 'cots')`, {}, 'character 23, costs has no column "cots"'],
  [`lookup(name, name, 'cost')`, {}, 'character 8, a table or a column is named in quotes'],
  [`lookup('co' + 'sts', name, 'cost')`, {}, 'character 8, a table is named in quotes'],
  [`lookup('costs', name)`, {}, 'lookup takes a table'],
  [`lower(lookup('costs', name, 'sku'))`, { key: ['result'] }, 'character 7, a key, url, source or time'],
  [`lookup('costs', name, 'sku')`, { source: { from: 'result' } }, 'cannot depend on a lookup'],
  [`lookup('costs', name, 'sku')`, { time: 'result' }, 'cannot depend on a lookup'],
])('%s is refused with %j', (formula, more, fault) => {
  expect(() => parseRecipe(recipeOf(formula, 'text', more), TABLES)).toThrow(fault);
});

test('a key cannot depend on a lookup through another field', () => {
  const recipe = recipeOf(`lookup('costs', name, 'sku')`);
  recipe.fields.id = { formula: 'upper(result)', type: 'text' };
  expect(() => parseRecipe(recipe)).toThrow('formula of result, at character 1, a key');
});

describe('a column', () => {
  test.each([
    ['weight', ['1,5', '2'], { separator: ';' }, 'decimal', ['1.5', '2']],
    ['cost', ['1,250', '2,500'], { separator: ';' }, 'money', ['1.25', '2.5']],
    ['weight', ['1.250', '2.500'], { separator: ',' }, 'decimal', ['1.25', '2.5']],
    ['cost', ['$1,250', '$12,500'], {}, 'money', ['1250 USD', '12500 USD']],
    ['cost', ['$5', '6'], { currency: 'CAD' }, 'money', ['5 CAD', '6 CAD']],
    ['Cost (EUR)', ['5', '-0.50', 'n/a'], {}, 'money', ['5 EUR', '-0.5 EUR', null]],
    ['cost', ['R29.99', 'R5'], {}, 'money', ['29.99 ZAR', '5 ZAR']],
    ['cost', [0.1 + 0.2, 1.234], {}, 'money', ['0.3', '1.234']],
    ['stock', ['10', '2000'], {}, 'integer', ['10', '2000']],
    ['share', ['0.123456'], {}, 'float', ['0.123456']],
    ['shelf', ['012', '345'], {}, 'text', ['012', '345']],
    ['other', ['4006381333931'], {}, 'text', ['4006381333931']],
    ['supplier_id', [12, 13], {}, 'text', ['12', '13']],
    ['model', ['R100', 'R200'], {}, 'text', ['R100', 'R200']],
    ['size', ['500 g', '2 kg'], {}, 'text', ['500 g', '2 kg']],
    ['since', ['2024-03-01'], {}, 'time', ['2024-03-01']],
    ['own', ['TRUE', 'false'], {}, 'boolean', ['true', 'false']],
  ])('%s of %j with %j is %s', (name, cells, clues, type, meanings) => {
    const { columns, rows, ambiguous } = tableOf(
      't',
      [['key', name], ...cells.map((cell) => ['k', cell])],
      clues,
    );
    expect([ambiguous, columns[1].type]).toEqual([undefined, type]);
    expect(rows.map((row) => meaningOf(row, 1, columns[1]))).toEqual(meanings);
  });

  test('takes its currency from another, and its decimal mark from the rest of the table or the user', () => {
    const { columns, rows } = tableOf('t', [
      ['sku', 'cost', 'currency', 'weight'],
      ['a', '1.217', 'PLN', '0,5'],
    ]);
    expect(meaningOf(rows[0], 1, columns[1])).toBe('1217 PLN');
    const alone = [
      ['sku', 'cost'],
      ['a', '1.217'],
    ];
    expect(tableOf('t', alone).ambiguous).toBe('1.217');
    expect(tableOf('t', alone, { decimal: ',' })).toMatchObject({
      ambiguous: undefined,
      columns: [{}, { decimal: ',' }],
    });
  });
});

test('names need no quotes in SQL', () => {
  const proposed = [
    'My Categorías (2).csv',
    'a/costs-2024-03.xlsx',
    'items.csv',
    'order.csv',
    '2024.csv',
    'taken.csv',
  ];
  expect(proposed.map((name) => proposeLookupName(name, ['taken']))).toEqual([
    'my_categorias',
    'costs',
    'my_items',
    'my_order',
    'my_table',
    'taken_2',
  ]);
  for (const name of ['products', 'History', 'select', 'a b', '1st', 'a"b', ''])
    expect(() => checkedLookupName(name)).toThrow();
});

test('the tables of a formula are found and renamed outside its texts', () => {
  const formula = `join('lookup("a"', LOOKUP ( "A", x, 'a'), lookup_keyword('b', 'a', 'c'))`;
  expect(tablesIn(formula)).toEqual(['a', 'b']);
  expect(withTableReplaced(formula, 'a', 'z')).toBe(formula.replace('"A"', '"z"'));
});

test.each([
  ['1 + lookup(', {}],
  [`lookup('co`, { typed: 'co' }],
  [`lookup('costs', `, undefined],
  [`lookup('costs', join(', ', a, b), "`, { table: 'costs', typed: '' }],
  [`lookup('costs', a, 'cost', `, { table: 'costs' }],
  [`lookup('costs', a, 'cost')`, undefined],
  [`lower('`, undefined],
])('the editor completes after %s', (start, expected) => {
  expect(lookupArgumentAt(start)).toEqual(expected);
});
