import { enqueueLinks, Request } from '@crawlee/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toRequest } from '../../store/storages/queues.ts';
import { realCrawlee } from './testing/real-crawlee.ts';
import { openTab } from './testing/tab.ts';

const asJson = (value) => JSON.parse(JSON.stringify(value ?? null));
const outcomeOf = (work) =>
  Promise.resolve()
    .then(work)
    .then(asJson, () => 'throws');
async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

/** An operation is a name and a function of a storage and of what that side has in hand. */
const operation = (name, arbitrary, run) => arbitrary.map((given) => ({ name, given, run }));

function agreeOn(kind, operations, numRuns) {
  const sequences = fc.array(fc.oneof(...operations), { minLength: 20, maxLength: 50 });
  const property = fc.asyncProperty(sequences, async (sequence) => {
    const sides = await Promise.all(
      [realCrawlee(), await openTab()].map(async (side) => [await side[kind]('test'), []]),
    );
    for (const { name, given, run } of sequence) {
      const outcomes = [];
      for (const [storage, inHand] of sides)
        outcomes.push(await outcomeOf(() => run(storage, structuredClone(given), inHand)));
      expect(outcomes[1], name).toEqual(outcomes[0]);
    }
  });
  return fc.assert(property, { seed: 7, numRuns });
}

const none = fc.constant(null);
const json = fc.jsonValue({ maxDepth: 2 }).filter((value) => !JSON.stringify(value).includes('__proto__'));
const record = fc.dictionary(fc.constantFrom('a', 'b', '가격'), json, { noNullPrototype: true });

test('datasets agree with Crawlee', () => {
  const paging = fc.record({ offset: fc.nat(12), limit: fc.nat(6) }, { requiredKeys: [] });
  return agreeOn(
    'dataset',
    [
      operation(
        'pushData',
        fc.oneof(record, fc.array(record, { maxLength: 4 }), fc.constantFrom(5, [{}, 'text'], [[]])),
        (dataset, data) => dataset.pushData(data),
      ),
      operation('getData', paging, (dataset, options) => dataset.getData(options)),
      operation('getData, from the end', fc.nat(5), (dataset, limit) =>
        dataset.getData({ limit, desc: true }),
      ),
      operation('values', paging, (dataset, options) => all(dataset.values(options))),
      operation('entries', paging, (dataset, options) => all(dataset.entries(options))),
      operation('map', paging, (dataset, options) => dataset.map((item, index) => [index, item], options)),
      operation('reduce', none, (dataset) =>
        dataset.reduce((size, item) => size + Object.keys(item).length, 0),
      ),
      operation('export', none, (dataset) => dataset.export()),
      operation('getInfo', none, async (dataset) =>
        (({ name, itemCount }) => ({ name, itemCount }))(await dataset.getInfo()),
      ),
    ],
    40,
  );
});

test('key-value stores agree with Crawlee', () => {
  const key = fc.constantFrom('a', 'B', 'b.json', 'page-1', 'page-10', "it's(ok)!");
  const filter = fc.record({ prefix: fc.constantFrom('page', 'b', 'z') }, { requiredKeys: [] });
  const typed = fc.tuple(
    key,
    fc.string({ minLength: 1 }),
    fc.constantFrom('text/html', 'text/plain; charset=utf-8', 'application/xml'),
  );
  return agreeOn(
    'store',
    [
      operation('setValue', fc.tuple(key, json), (store, [name, value]) => store.setValue(name, value)),
      operation('setValue, with a type', typed, (store, [name, text, contentType]) =>
        store.setValue(name, text, { contentType }),
      ),
      operation(
        'setValue, wrongly',
        fc.constantFrom(['a b', 1], ['', 1], ['a', undefined], ['a', {}, { contentType: 'text/plain' }]),
        (store, args) => store.setValue(...args),
      ),
      operation('delete', key, (store, name) => store.setValue(name, null)),
      operation('getValue', key, (store, name) => store.getValue(name)),
      operation('getValue, with a default', key, (store, name) => store.getValue(name, 'default')),
      operation('recordExists', key, (store, name) => store.recordExists(name)),
      operation('keys', filter, (store, options) => all(store.keys(options))),
      operation('entries', filter, (store, options) => all(store.entries(options))),
      operation('forEachKey', none, async (store) => {
        const seen = [];
        await store.forEachKey((...args) => seen.push(args));
        return seen;
      }),
    ],
    40,
  );
});

test('request queues agree with Crawlee', () => {
  const url = fc
    .tuple(fc.nat(14), fc.constantFrom('', '/', '#top', '?utm_source=x'))
    .map(([page, end]) => `https://Shop.example/p/${page}${end}`);
  const request = fc.record(
    { url, label: fc.constantFrom('LIST', 'DETAIL'), userData: record },
    { requiredKeys: ['url'] },
  );
  // Crawlee forgets, in a cache, that a request has been handled.
  const added = ({ wasAlreadyHandled: _, ...rest }) => rest;
  const byKey = (a, b) => (a.uniqueKey < b.uniqueKey ? -1 : 1);
  return agreeOn(
    'queue',
    [
      operation('addRequest', fc.tuple(request, fc.boolean()), async (queue, [one, forefront]) =>
        added(await queue.addRequest(one, { forefront })),
      ),
      operation(
        'addRequests',
        fc.uniqueArray(request, { maxLength: 4, selector: (one) => toRequest(one).id }),
        async (queue, some) => (await queue.addRequests(some)).processedRequests.map(added).sort(byKey),
      ),
      operation('fetchNextRequest', none, async (queue, _, inHand) => {
        const next = await queue.fetchNextRequest();
        if (next) inHand.push(next);
        return next && { ...asJson(next), label: next.label };
      }),
      operation('markRequestHandled', none, async (queue, _, inHand) => {
        const { forefront: __, ...result } =
          inHand.length > 0 ? await queue.markRequestHandled(inHand.shift()) : {};
        return result;
      }),
      // Crawlee's memory storage puts a reclaimed request back where it was first added, and not at the end.
      operation('reclaimRequest', none, async (queue, _, inHand) => {
        const last = inHand.pop();
        if (last) last.retryCount++;
        return last && queue.reclaimRequest(last, { forefront: !(await queue.isEmpty()) });
      }),
      operation('isEmpty and isFinished', none, async (queue) => [
        await queue.isEmpty(),
        await queue.isFinished(),
      ]),
      operation('counts', none, async (queue) => {
        const { totalRequestCount, pendingRequestCount, handledRequestCount } = await queue.getInfo();
        return [
          totalRequestCount,
          pendingRequestCount,
          handledRequestCount,
          queue.getTotalCount(),
          queue.getPendingCount(),
          await queue.handledCount(),
        ];
      }),
    ],
    40,
  );
});

test('unique keys and ids are Crawlee’s', async () => {
  const real = await realCrawlee().queue('keys');
  const messy = fc.constantFrom(
    'https://Example.com/Shop/A/?b=2&utm_x=1&a=Z#f',
    ' http://a.example:80/?b&a=%20+&b=0 ',
    'no url',
    'https://u:p@a.example//',
    'https://a.example/?가=나',
  );
  const options = fc.record({
    url: fc.oneof(messy, fc.webUrl({ withFragments: true, withQueryParameters: true })),
    keepUrlFragment: fc.boolean(),
    useExtendedUniqueKey: fc.boolean(),
    method: fc.constant('post'),
    payload: fc.constantFrom('', '{"a":1}'),
  });
  await fc.assert(
    fc.asyncProperty(options, async (given) => {
      const { uniqueKey, id } = toRequest(given);
      expect(uniqueKey).toBe(new Request(given).uniqueKey);
      if (URL.canParse(given.url)) expect(id).toBe((await real.addRequest(given)).requestId);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test.each([
  [{}],
  [{ strategy: 'all' }],
  [{ strategy: 'same-domain' }],
  [{ strategy: 'same-origin' }],
  [{ globs: ['https://*.example/P/*'] }],
  [{ regexps: [/\d$/], strategy: 'same-hostname', limit: 2 }],
  [{ limit: 2 }],
  [{ globs: [{ glob: '**/p/*', label: 'PRODUCT' }] }],
  [{ exclude: ['**/p/*', /about/] }],
])('enqueueLinks takes the links that Crawlee takes with %o', async (options) => {
  const baseUrl = 'https://www.shop.co.uk/list';
  const urls = [
    '/p/1',
    '/p/2',
    'about',
    'http://www.shop.co.uk/3',
    'https://m.shop.co.uk/4',
    'https://other.co.uk/5',
    'https://a.example/p/6',
  ].map((href) => new URL(href, baseUrl).href);
  const [real, ours] = [await realCrawlee().queue('links'), await (await openTab()).queue()];
  for (const queue of [real, ours]) await queue.addRequest({ url: urls[0] });
  await enqueueLinks({ ...options, urls, baseUrl, requestQueue: real, label: 'NEXT' });
  await ours.enqueueLinks({
    ...options,
    html: urls.map((url) => `<a href="${url}">`).join(''),
    baseUrl,
    label: 'NEXT',
  });
  const taken = async (queue) => (await all(queue)).map(({ url, label }) => `${label} ${url}`);
  expect(await taken(ours)).toEqual(await taken(real));
});
