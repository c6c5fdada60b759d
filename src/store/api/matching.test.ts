import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { pairKey } from '../../core/matching/decisions.ts';
import { searchMatches } from '../../core/matching/search.ts';
import { exchange } from '../backup/testing/devices.ts';
import { csv, openShop } from '../testing/harness.ts';
import { idOf, MATCHING_RECIPE, matchingIn, pair, scrapeOf } from '../testing/two-shops.ts';

const ITEMS = {
  a1: 'Sony Turntable PSLX350H',
  a2: 'Bose Acoustimass Speaker System AM53BK',
  a3: { name: 'Garden hose', gtin: '96385074' },
  a4: 'Oak chopping board',
  b1: 'Sony PSLX350H Turntable',
  b2: 'Bose AM53BK Acoustimass Speaker System',
  b3: { name: 'Wool socks', gtin: '96385074' },
  b4: 'Linen curtain',
};
const KEYS = new Map([...Object.keys(ITEMS), 'c1'].map((key) => [idOf(key), key]));
const spelled = (itemIds) =>
  itemIds
    .map((id) => KEYS.get(id))
    .sort()
    .join(' ');

async function withCalls(shop) {
  const { call, undo } = matchingIn(shop.store, await shop.id());
  return {
    ...{ ...shop, call, undo },
    suggested: async () => (await call('suggestMatches')).map(({ itemIds }) => spelled(itemIds)).sort(),
    listed: async (list, sources) =>
      (await call('listPairs', { list, sources }, 0, 99)).pairs.map(({ itemIds }) => spelled(itemIds)).sort(),
    linked: async () => spelled((await shop.rows('links')).map(({ itemId }) => itemId)),
  };
}

async function twoShops(options) {
  const shop = await openShop(options);
  await shop.add(scrapeOf(ITEMS), MATCHING_RECIPE);
  return withCalls(shop);
}

test('a suggestion links nothing until it is accepted, and a GTIN match can be undone and redone', async () => {
  const { call, undo, suggested, listed, linked, parts, id } = await twoShops();
  expect([await suggested(), await linked()]).toEqual([['a1 b1', 'a2 b2'], 'a3 b3']);
  const model = await parts.readModels.of(await id());
  const accepted = await call('decideMatches', [pair('a1', 'b1')], 'same');
  await call('decideMatches', [pair('a2', 'b2'), pair('a3', 'b3')], 'different');
  expect([await listed('recommended'), await listed('rejected'), await linked()]).toEqual([
    [],
    ['a2 b2', 'a3 b3'],
    'a1 b1',
  ]);
  expect(await parts.readModels.of(await id())).toBe(model);

  await call('decideMatches', [pair('a3', 'b3')], 'same', [pair('a3', 'b3')]);
  await undo(accepted);
  expect([await suggested(), await listed('linked', ['b', 'a'])]).toEqual([['a1 b1'], ['a3 b3']]);
});

test('a GTIN whose items disagree waits for review, and frees them for their true partners', async () => {
  const shop = await openShop();
  const gtin = '5012345678900';
  const wrong = { ...ITEMS, a1: { name: ITEMS.a1, gtin, price: 900 }, b2: { name: ITEMS.b2, gtin } };
  await shop.add(scrapeOf(wrong), MATCHING_RECIPE);
  // Neither a missing price nor a passing one changes anything.
  const passing = { a1: { ...wrong.a1, price: null }, b3: { ...ITEMS.b3, price: 4000 } };
  await shop.add(scrapeOf({ ...wrong, ...passing }, 2), MATCHING_RECIPE);
  const { call, suggested, listed, linked } = await withCalls(shop);
  expect(await call('viewSharedProduct', pair('a1', 'b2'))).toEqual([]);
  expect([await suggested(), await listed('gtins'), await linked()]).toEqual([
    ['a1 b1', 'a2 b2'],
    ['a1 b2'],
    'a3 b3',
  ]);
  await call('decideMatches', [pair('a1', 'b2')], 'same');
  expect([await listed('gtins'), await linked()]).toEqual([[], 'a1 a3 b2 b3']);
});

test('a list never holds two pairs that together would cross a rejection', async () => {
  const { add, call, suggested, listed } = await twoShops();
  await add(scrapeOf({ c1: ITEMS.a1 }), MATCHING_RECIPE);
  expect(await suggested()).toEqual(['a1 b1', 'a1 c1', 'a2 b2', 'b1 c1']);
  await call('decideMatches', [pair('a1', 'b1')], 'different');
  expect(await listed('recommended', ['c'])).toHaveLength(1);
});

test.each([0, 1])(
  'opposite decisions on two devices leave one note, and a change of mind none (%i)',
  async (first) => {
    const devices = [await twoShops(), await twoShops()];
    await exchange(...devices);
    const [one, other] = first ? devices : devices.toReversed();
    const notes = async () => (await one.store.listMergeNotes()).filter(({ kind }) => kind === 'matches');
    const pairs = [pair('a1', 'b1'), pair('a2', 'b2')];
    await devices[0].call('decideMatches', [pair('a4', 'b4')], 'same');
    await devices[0].call('decideMatches', [pair('a4', 'b4')], 'different');
    await one.call('decideMatches', pairs, 'different');
    await other.call('decideMatches', pairs, 'same');
    await exchange(one, other);
    const [note, ...more] = await notes();
    expect([note.text, more]).toEqual([expect.stringContaining('2 pairs were accepted on one device'), []]);
    await one.call('decideMatches', [pairs[0]], 'same', [pairs[0]]);
    expect((await notes())[0].text).toContain('1 pair was');
    await one.store.settleConflict(note.id, 'kept');
    expect(await notes()).toEqual([]);
  },
);

test('a rejection that was taken back does not clash with a later verdict', async () => {
  const { add, call, store } = await twoShops();
  await add(scrapeOf({ c1: ITEMS.a1 }), MATCHING_RECIPE);
  await call('decideMatches', [pair('a1', 'b1')], 'different');
  await call('decideMatches', [pair('a1', 'c1')], 'same');
  await call('decideMatches', [pair('b1', 'c1')], 'same', [pair('a1', 'b1')]);
  await call('decideMatches', [pair('a1', 'b1')], 'other-pack');
  expect(await store.listMergeNotes()).toEqual([]);
});

test('a rejection outlasts a later link on another device, and a rebuild', async () => {
  const [one, other] = [await twoShops(), await twoShops()];
  await one.call('decideMatches', [pair('a1', 'b1')], 'different');
  await other.undo(await other.call('decideMatches', [pair('a1', 'b1')], 'different'));
  await other.call('decideMatches', [pair('a1', 'b1'), pair('a2', 'b2')], 'same');
  await exchange(one, other);
  await one.store.rebuild(await one.id());
  expect(await one.linked()).toBe('a2 a3 b2 b3');
  expect(await other.rows('links')).toEqual(await one.rows('links'));
});

test('a verdict is lifted only by a device that has seen it, whatever the order of decisions and merges', async () => {
  const devices = [await twoShops(), await twoShops()];
  const step = fc.tuple(fc.nat(1), fc.constantFrom('same', 'other-pack', 'different', 'merge'));
  const unaware = [
    [0, 'different'],
    [1, 'other-pack'],
    [1, 'same'],
  ];
  const rounds = [
    unaware,
    ...fc.sample(fc.array(step, { minLength: 3, maxLength: 5 }), { seed: 2, numRuns: 10 }),
  ];
  const ab = pair('a1', 'b1');
  const seen = [new Set(), new Set()];
  for (const [who, verdict] of rounds.flatMap((steps) => [...steps, [0, 'merge']])) {
    const { call } = devices[who];
    if (verdict === 'merge') {
      await exchange(...devices);
      const all = new Set(seen.flatMap((one) => [...one]));
      seen.splice(0, 2, all, new Set(all));
    } else {
      const obstacles = verdict === 'different' ? [] : await call('listObstacles', ab, verdict);
      await call('decideMatches', [ab], verdict, obstacles);
      seen[who].add({ verdict, lifts: obstacles.length > 0 ? [...seen[who]] : [] });
    }
    for (const [at, { parts, id }] of devices.entries()) {
      const known = [...seen[at]];
      const standing = known.filter((one) => !known.some(({ lifts }) => lifts.includes(one)));
      const strictest = ['different', 'other-pack', 'same'].find((kind) =>
        standing.some((one) => one.verdict === kind),
      );
      expect(parts.journal.collection(await id()).verdicts.get(pairKey(ab))).toBe(strictest);
    }
  }
});

test('an unlinked item leaves the rest of its product together, in one step that can be undone', async () => {
  const { add, call, undo, linked } = await twoShops();
  await add(scrapeOf({ c1: 'Turntable' }), MATCHING_RECIPE);
  await call('decideMatches', [pair('a1', 'b1'), pair('a1', 'c1')], 'same');
  const group = (await call('viewSharedProduct', pair('b1', 'c1'))).map(({ id }) => id);
  const entry = await call('unlinkItem', idOf('a1'), group, 'different');
  expect(await linked()).toBe('a3 b1 b3 c1');
  await undo(entry);
  expect(await linked()).toBe('a1 a3 b1 b3 c1');
});

test('a return visit searches nothing, and a new day only what is new or renamed', async () => {
  const requests = [];
  const searcher = async (request) => {
    const progress = vi.fn();
    const result = searchMatches(request, progress);
    requests.push(progress.mock.calls.length > 0 ? 'searched' : 'chose');
    return result;
  };
  const first = await twoShops({ searcher });
  await first.suggested();
  const shop = await withCalls(await first.reopen());
  expect(await shop.suggested()).toEqual(['a1 b1', 'a2 b2']);
  await shop.add(scrapeOf(ITEMS, 2), MATCHING_RECIPE);
  expect(await shop.suggested()).toEqual(['a1 b1', 'a2 b2']);
  expect(requests).toEqual(['searched', 'chose']);
  await shop.add(scrapeOf({ ...ITEMS, b2: 'Rubber duck', c1: ITEMS.a2 }, 3), MATCHING_RECIPE);
  expect(await shop.suggested()).toEqual(['a1 b1', 'a2 c1']);
});

test('an import goes on during a search, which can be cancelled', async () => {
  const started = vi.fn();
  const searcher = (_request, _onProgress, signal) =>
    new Promise((_, reject) => {
      signal.onabort = () => reject(signal.reason);
      started();
    });
  const { store, add, suggested } = await twoShops({ searcher });
  const searching = suggested();
  await vi.waitUntil(() => started.mock.calls.length, 60_000);
  await add(scrapeOf(ITEMS, 2), MATCHING_RECIPE);
  await store.cancelJob((await store.listJobs())[0].id);
  await expect(searching).rejects.toThrow('cancelled');
});

test('an unaided import finds the shop, brand and part number, and a pair shows its unit price', async () => {
  const opened = await openShop();
  const rows = ['north', 'south'].flatMap((shop) =>
    [1, 2, 3].map((n) => [shop, `XK-${n}00`, n, `Olive oil grade ${n}`, 'Acme', '500 ml', `${n}.50`]),
  );
  await opened.addUnaided(
    csv([['shop', 'modelno', 'id', 'title', 'Manufacturer', 'pack', 'price'], ...rows], 'oil.csv'),
  );
  const { call } = await withCalls(opened);
  const { recipes, sources } = await opened.store.viewCollection(await opened.id());
  expect(recipes[0].recipe.fields).toMatchObject({
    brand: { from: 'Manufacturer' },
    mpn: { from: 'modelno' },
  });
  expect(sources.map(({ name }) => name).sort()).toEqual(['north', 'south']);
  const item = (await opened.rows('items')).find(({ mpn }) => mpn === 'XK-100');
  const [{ items }] = await call('viewPairs', [{ itemIds: [item.itemId, item.itemId] }]);
  expect(items[0]).toMatchObject({ brand: 'Acme', size: '500 ml', unitPrice: { unit: 'l' } });
  expect(items[0].unitPrice.price).toMatch(/^30000\b/);
});
