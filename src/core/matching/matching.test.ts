import { describe, expect, test } from 'vitest';
import { findCandidates } from './candidates.ts';
import { type ItemPair, pairKey } from './decisions.ts';
import { nameDifferences } from './differences.ts';
import type { Candidate, Decided, MatchItem, Suggestion } from './matcher.ts';
import { chooseSuggestions } from './suggestions.ts';
import { catalogue } from './testing/catalogue.ts';
import { suggest } from './testing/sets.ts';

type Listing = string | Omit<MatchItem, 'id' | 'source'>;

const shop = (source: string, ...listings: Listing[]) =>
  listings.map(
    (listing, at): MatchItem => ({
      id: source + at,
      source,
      ...(typeof listing === 'string' ? { name: listing } : listing),
    }),
  );
const keysOf = (pairs: readonly Pick<Suggestion, 'itemIds'>[]) =>
  pairs.map(({ itemIds }) => pairKey(itemIds)).sort();

/** Two shops in which every item has a partner, which makes any two that are left over likely. */
const { items: TWINS } = catalogue(9, 100, 100, 1);

function verdictOn(a: Listing, b: Listing, others: MatchItem[] = []) {
  const { recommended, otherPacks } = suggest([...shop('small', a), ...shop('large', b), ...others]);
  return [...recommended, ...otherPacks].find(({ itemIds }) => pairKey(itemIds) === 'large0 small0')?.kind;
}

test('a pair whose brands conflict is less likely, unless it shares a code', () => {
  const listOf = (code: string) => {
    const [a, b] = ['Château Belle-Rivière', 'Hollingworth & Daughters'].map((brand) => ({
      name: `${brand} Bronze Die Durum Wheat Spaghetti No. 5 500 g ${code}`,
      brand,
      price: 2,
    }));
    const lists = Object.entries(
      suggest([
        ...shop('small', a),
        ...shop('large', b),
        ...TWINS.map((item) => ({ ...item, source: item.source === TWINS[0].source ? 'small' : 'large' })),
      ]),
    );
    return lists.find(([, pairs]) => keysOf(pairs).includes('large0 small0'))?.[0];
  };
  expect([listOf(''), listOf('SP500X')]).toEqual(['unsure', 'recommended']);
});

describe('two items', () => {
  test.each<[Listing, Listing]>([
    ['Sony Turntable - PSLX350H', 'Sony PS-LX350H Belt-Drive Turntable'],
    ['Netgear Wireless Access Point - WG102', 'Netgear ProSafe Wireless Access Point WG102NA'],
    [
      { name: 'Epson projector lamp', mpn: 'ELP-LP12' },
      { name: 'Epson replacement bulb 200W', mpn: 'elplp12' },
    ],
    [{ name: 'Belkin monitor cable', mpn: 'F3H982-10' }, 'Belkin Pro Series VGA cable F3H98210'],
    [
      { name: 'Avery address labels', brand: 'Avery', mpn: '5160' },
      { name: 'Easy Peel labels', brand: 'Avery', mpn: '05160' },
    ],
    [
      { name: 'Logitech M305 wireless mouse', mpn: 'n/a' },
      { name: 'Logitech wireless mouse M305', mpn: '910-000928' },
    ],
    [{ name: 'Bebida Isotónica Naranja', brand: 'AQUARIUS' }, 'Bebida isot. naranja aquarius botella 1,5l'],
    ['Speck SeeThru orange MacBook shell MB13ORGSEEV2', 'Speck SeeThru Apple MacBook shell MB13-ORG-SEE-V2'],
    ['Vinagre balsamico borges 25cl', 'Vinagre balsámico Borges botella 250 ml'],
    ['Cerveza heineken p6x25cl', 'Cerveza Heineken botella 6 x 25 cl'],
    ['Heineken beer 330ml x 6', 'Heineken beer 6 x 33 cl'],
    ['Avery photo paper 4x6 glossy', 'Avery glossy photo paper 4 x 6'],
    ['[레드와인] 에스트렐라그랑리저브까버네', '에스트렐라 그랑 리저브 까버네 750ML'],
    ['Молоко Простоквашино 3,2% 930 мл', 'ПРОСТОКВАШИНО молоко 3.2%, 930мл'],
    ['明治おいしい牛乳 900ml', '明治 おいしい牛乳 ９００ｍｌ'],
    [
      { name: 'Kettle', gtin: '4006381333931' },
      { name: 'Wasserkocher', gtin: '4006381333931' },
    ],
  ])('are the same: %j, %j', (a, b) => {
    expect(verdictOn(a, b)).toBe('same');
  });

  test.each<[Listing, Listing]>([
    ['Coca-Cola Zero 330 ml', 'Coca Cola Zero 2 l'],
    ['Coca-Cola Zero 6 x 33 cl', 'Coca Cola Zero 2 l'],
    [
      { name: 'Arroz bomba La Fallera', size: '500 g', price: 3 },
      { name: 'Arroz bomba La Fallera 1 kg', price: 5.5 },
    ],
  ])('are other packs: %j, %j', (a, b) => {
    expect(verdictOn(a, b)).toBe('other-pack');
  });

  test.each<[Listing, Listing]>([
    ['Canon PowerShot SD1200 digital camera', 'Canon PowerShot SD1300 digital camera'],
    ['Apple iPhone 14 128GB black', 'Apple iPhone 15 128GB black'],
    ['SanDisk Cruzer Blade flash drive 16GB', 'SanDisk Cruzer Blade flash drive 32 GB'],
    ['Samsung SyncMaster LED monitor 22"', 'Samsung SyncMaster LED monitor 24'],
    ['Logitech M305 wireless mouse red', 'Logitech M305 wireless mouse blue'],
    ['Yogur Danone fresa 4 x 125 g', 'Yogur Danone limón 4 x 125 g'],
    ['샤또 딸보 2016', '샤또 딸보 2018'],
    [
      { name: 'Brother toner cartridge', mpn: 'TN-420' },
      { name: 'Brother toner cartridge', mpn: 'TN-450' },
    ],
  ])('differ, even where all others have partners: %j, %j', (a, b) => {
    expect(verdictOn(a, b)).toBeUndefined();
    expect(verdictOn(a, b, TWINS)).toBeUndefined();
  });

  test.each<[Listing, Listing]>([
    ['Leche entera Pascual 1 l', 'Leche entera sin lactosa Pascual 1 l'],
    ['Arla whole milk 1 l', 'Arla lactose-free whole milk 1 l'],
    ['Coca-Cola 330 ml', 'Coca-Cola Zero 330 ml'],
    ['Agua con gas Fonter 1 l', 'Agua sin gas Fonter 1 l'],
    ['Komvida kombucha kiwi 250 ml', 'Komvida kombucha jengibre 250 ml'],
    ['Nikon D3100 camera', 'Battery charger for Nikon D3100 camera'],
    [
      { name: 'Tomate frito', brand: 'Orlando' },
      { name: 'Tomate frito 400 g', brand: 'Helios' },
    ],
    [
      { name: 'Stabilo Boss', gtin: '4006381333931' },
      { name: 'Stabilo Boss', gtin: '4006381333627' },
    ],
    [
      { name: 'Desk lamp', mpn: 'Does not apply' },
      { name: 'Garden hose', mpn: 'does not apply' },
    ],
    ['', ''],
  ])('differ: %j, %j', (a, b) => {
    expect(verdictOn(a, b)).toBeUndefined();
  });

  test('the price decides between equal names, and a missing one does no harm', () => {
    const name = 'Colacao cacao soluble';
    const items = [
      ...shop('a', { name, price: 3.8 }),
      ...shop('b', { name, price: 11 }, { name, price: 3.9 }),
      ...shop('c', { name, price: 0 }),
    ];
    expect(keysOf(suggest(items).recommended)).toEqual(expect.arrayContaining(['a0 b1', 'a0 c0']));
  });
});

describe('choosing', () => {
  const candidate = (a: string, b: string, evidence: number): Candidate => ({
    itemIds: [a, b],
    sources: [a.charAt(0), b.charAt(0)],
    evidence,
    kind: 'same',
  });
  const product = (...ids: string[]) => ids.map((id) => ({ id, source: id.charAt(0) }));
  const chosen = (candidates: Candidate[], decided: Partial<Decided> = {}) => {
    const { recommended, unsure } = chooseSuggestions(candidates, { products: [], apart: [], ...decided });
    return keysOf([...recommended, ...unsure]);
  };
  const rivals = [candidate('a1', 'b1', 9), candidate('a1', 'b2', 3), candidate('a2', 'b1', 3)];
  const triangle = [candidate('a1', 'b1', 9), candidate('b1', 'c1', 8), candidate('a1', 'c1', 7)];

  test('gives an item one partner in a source, and its next best after a rejection', () => {
    expect(chosen(rivals)).toEqual(['a1 b1']);
    expect(chosen(rivals, { apart: [['b1', 'a1']] })).toEqual(['a1 b2', 'a2 b1']);
    expect(chosen(rivals, { products: [product('a1', 'b1')] })).toEqual([]);
  });

  test('leaves out what a chain of links has settled', () => {
    expect(chosen(triangle)).toEqual(['a1 b1', 'a1 c1', 'b1 c1']);
    expect(chosen(triangle, { products: [product('a1', 'b1', 'c1')] })).toEqual([]);
    expect(chosen(triangle, { products: [product('a1', 'b1')], apart: [['b1', 'c1']] })).toEqual([]);
  });

  test('makes no chain between two items of one source, or two that were told apart', () => {
    expect(chosen([...triangle.slice(0, 2), candidate('a2', 'c1', 5)])).toEqual(['a1 b1', 'b1 c1']);
    expect(chosen(triangle, { apart: [['a1', 'c1']] })).toEqual(['a1 b1']);
  });

  test('is less sure of a pair that has an equal rival, but not of one that is given twice', () => {
    const scoreOf = (...candidates: Candidate[]) =>
      chooseSuggestions(candidates, { products: [], apart: [] }).recommended[0]?.score;
    expect(scoreOf(candidate('a1', 'b1', 9), candidate('a1', 'b2', 9))).toBeCloseTo(0.5, 2);
    expect(scoreOf(candidate('a1', 'b1', 9), candidate('a1', 'b1', 9))).toBeCloseTo(1, 2);
  });
});

describe('finding candidates', () => {
  const { items, pairs } = catalogue(7, 150, 600);

  test('does not depend on the order of the items', () => {
    expect(findCandidates(items.toReversed())).toEqual(findCandidates(items));
    const candidates = findCandidates(items);
    expect(chooseSuggestions(candidates.toReversed(), { products: [], apart: [] })).toEqual(suggest(items));
  });

  test('looks only at new items, of either source, and finds their partners', () => {
    const found = new Set(keysOf(suggest(items).recommended));
    const wanted = pairs.filter((pair) => found.has(pairKey(pair))).slice(0, 30);
    const newIds = new Set(
      wanted.flatMap((pair: ItemPair, at) => (at % 3 === 2 ? pair : pair.slice(at % 3, (at % 3) + 1))),
    );
    const candidates = findCandidates(items, newIds);
    expect(candidates.filter(({ itemIds }) => !itemIds.some((id) => newIds.has(id)))).toEqual([]);
    expect(keysOf(candidates)).toEqual(expect.arrayContaining(wanted.map(pairKey)));
    expect(new Set(keysOf(candidates)).size).toBe(candidates.length);
  });

  test('reports progress that rises to 1', () => {
    const shares: number[] = [];
    findCandidates(items, undefined, (share) => shares.push(share));
    expect(shares.length).toBeGreaterThan(1);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  test('finds names that have no rare word', () => {
    const words = [
      'alder birch cedar',
      'table chair stool',
      'round square narrow',
      'urban rustic nordic',
      'folding swivel stacking',
      'indoor garden office',
      'gloss satin rough',
    ];
    const names = words.reduce(
      (made, list) => made.flatMap((name) => list.split(' ').map((word) => `${name} ${word}`)),
      [''],
    );
    const { recommended } = suggest([...shop('a', ...names), ...shop('b', ...names)]);
    expect(keysOf(recommended)).toEqual(names.map((_, at) => `a${at} b${at}`).sort());
  });

  test('keeps few candidates of names that are all alike and very long', () => {
    const names = Array<string>(200).fill(`${'ab12-'.repeat(20_000)} widget`);
    expect(findCandidates([...shop('a', ...names), ...shop('b', ...names)])).toHaveLength(2000);
  });
});

test.each([
  ['Yogur Danone «fresa» 4 x 125 g', 'yogur con «trozos» de «limón» danone p-4x125g'],
  ['Sony PS-LX350H «Belt Drive» Turntable', 'SONY turntables - PSLX350H'],
  ['Vinagre Borges 25cl', ' Vinagre  BORGES botella 250 ml'],
  ['Fanta «33 cl»', 'Fanta «2 l»'],
  ['Netgear «WG102»', 'Netgear «WG102NA»'],
  ['샤또 딸보 «2016»', '샤또딸보 «2018»'],
])('marks what differs: %s, %s', (a, b) => {
  const named = (marked: string) => ({ name: marked.replace(/[«»]/g, '') });
  const marked = nameDifferences(named(a), named(b)).map((parts) =>
    parts.map(({ text, differs }) => (differs ? `«${text}»` : text)).join(''),
  );
  expect(marked).toEqual([a, b]);
});
