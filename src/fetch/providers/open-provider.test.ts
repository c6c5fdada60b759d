import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { json } from '../../../e2e/support/providers/loopback.ts';
import { CAPTCHA_PAGE } from '../../../e2e/support/providers/shop.ts';
import { LarderError } from '../../core/errors.ts';
import { APP, bench, NEVER, PAID } from './testing/bench.ts';

describe.each([...PAID, 'direct'])('%s', (provider) => {
  test('brings the page as it is now', async () => {
    const { shop, get } = await bench(provider);
    await get('p1');
    shop.products.p1.price = '7.50';
    expect(await get('p1')).toEqual({
      status: 200,
      cost: { direct: 0, sparkproxy: null, scrapingbee: 1, firecrawl: 1 }[provider],
      html: expect.stringContaining('$7.50'),
      finalUrl: shop.urlOf('p1'),
    });
  });

  test("takes a site's status as the page's, and never as fatal", async () => {
    const { shop, get } = await bench(provider);
    const statuses = {
      blocked: [401, 402, 403, 451, 999],
      'not found': [404, 410],
      timeout: [408, 504],
      'rate limited': [429],
      'provider error': [400, 500, 503],
    };
    for (const [failure, list] of Object.entries(statuses))
      for (const status of list) {
        shop.products.p1.status = status;
        const reply = await get('p1');
        expect(reply).toMatchObject({ failure, status });
        expect(reply.isFatal).toBeUndefined();
      }
  });

  test('tells a captcha from a plain refusal', async () => {
    const { shop, get } = await bench(provider);
    Object.assign(shop.products.p1, { status: 403, html: CAPTCHA_PAGE });
    expect(await get('p1')).toMatchObject({ failure: 'captcha', status: 403 });
  });

  test('times out, counting what the page may have cost, and rejects only when cancelled', async () => {
    const { shop, get } = await bench(provider);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    shop.products.p1.delay = NEVER;
    const cancel = new AbortController();
    const [slow, cancelled] = [get('p1'), get('p1', 0, cancel.signal)];
    while (!shop.hits.includes('/products/p1')) await new Promise(setImmediate);
    cancel.abort(new Error('Cancelled'));
    await expect(cancelled).rejects.toThrow('Cancelled');
    vi.advanceTimersByTime(120_000);
    expect(await slow).toMatchObject({ failure: 'timeout', cost: provider === 'direct' ? 0 : null });
  });

  test('gives up on an endless reply', async () => {
    const endless = async () =>
      new Response(new ReadableStream({ pull: (c) => c.enqueue(new Uint8Array(1e6)) }));
    const { get } = await bench(provider, { network: { fetch: endless, fetchPage: endless } });
    expect(await get('p1')).toMatchObject({
      note: expect.stringContaining('more than 20 MB'),
      isFinal: true,
    });
  });
});

describe.each(PAID)('%s', (provider) => {
  test('stops the run for a bad key or no credit', async () => {
    const { server, open, get } = await bench(provider);
    const fatal = { failure: 'provider error', isFatal: true, status: null, cost: 0 };
    expect(await open({ key: 'wrong-0123456789' })('p1')).toMatchObject(fatal);
    server.credits = 0;
    expect(await get('p1')).toMatchObject(fatal);
  });

  test("never takes its own status for the page's", async () => {
    const { server, get } = await bench(provider);
    for (const [answer, expected] of [
      [json(404, { error: 'No such route' }), { failure: 'provider error', isFinal: true }],
      [json(403, { error: 'This site is not supported' }), { failure: 'blocked', isFinal: true }],
      [json(403, { error: 'The key is suspended' }), { failure: 'provider error', isFatal: true }],
      [json(408, {}), { failure: 'timeout' }],
      [json(429, {}, { 'Retry-After': '7' }), { failure: 'rate limited', retryAfterMs: 7000 }],
      [json(200, { unexpected: true }), { failure: 'provider error' }],
      [{ status: 502, body: 'Bad gateway' }, { failure: 'provider error' }],
    ]) {
      server.next.push(answer);
      expect(await get('p1')).toEqual({ status: null, cost: 0, note: expect.any(String), ...expected });
    }
  });

  test('uses a better proxy only when asked, unless it costs no more', async () => {
    const { shop, get } = await bench(provider);
    shop.products.p1.guard = 1;
    expect((await get('p1')).status).toBe(provider === 'firecrawl' ? 200 : 403);
    expect((await get('p1', 1)).status).toBe(200);
  });

  test('counts a connection that broke as perhaps billed, and one that was refused as free', async () => {
    const { shop, server, get } = await bench(provider);
    shop.hold('p1');
    const broken = get('p1');
    while (shop.hits.length === 0) await new Promise(setImmediate);
    server.stop();
    expect([(await broken).cost, (await get('p1')).cost]).toEqual([null, 0]);
  });

  test('does not follow a redirect with the key', async () => {
    const { shop, server, get } = await bench(provider);
    server.next.push({ status: 307, headers: { Location: shop.urlOf('p1'), 'Content-Type': 'text/html' } });
    expect(await get('p1')).toMatchObject({ note: expect.stringContaining('redirect'), status: null });
    expect(shop.calls).toEqual([]);
  });

  test('hides an echoed key, in any spelling and wherever a note is cut', async () => {
    const { shop, server, open } = await bench(provider);
    server.key = 'SECRET/0123+4567';
    const get = open();
    const echo = `${server.key} ${encodeURIComponent(server.key)} `;
    shop.products.p1.html = echo;
    server.next.push(json(500, { message: echo.repeat(200) }));
    expect((await get('p1')).note).toMatch(/It said: [• ]+…$/);
    expect((await get('p1')).html).toBe('••• ••• ');
  });

  test('takes a key with white space round it, and refuses a missing or impossible one', async () => {
    const { server, open } = await bench(provider);
    expect(await open({ key: ` ${server.key}\r\n` })('p1')).toMatchObject({ status: 200 });
    expect(() => open({ key: ' ' })).toThrow(/needs a key/);
    for (const key of ['SECRET\nSECRET', '“SECRET”']) {
      expect(() => open({ key })).toThrow(LarderError);
      expect(() => open({ key })).toThrow(/^(?!.*SECRET).*Copy it again/s);
    }
  });

  test('puts the key in the address only for ScrapingBee in a browser', async () => {
    const { server, network, open, get } = await bench(provider);
    await get('p1');
    expect(await open({}, { ...network, app: APP })('p1')).toMatchObject({ status: 200 });
    const inAddress = server.calls.map(({ url }) => url.href.includes(server.key));
    expect(inAddress).toEqual([false, provider === 'scrapingbee']);
  });

  test('tells a refused browser from an offline one, and from a dropped connection', async () => {
    const { server, network, open, get } = await bench(provider, { network: { app: APP } });
    await get('p1');
    server.stop();
    const refused = await open()('p1');
    expect(refused).toMatchObject({
      isFatal: true,
      note: expect.stringMatching(/browser was refused.*CORS/),
    });
    expect(refused.note).toMatch(/relay.*larder run/);
    expect(refused.note.includes("SparkProxy's CORS is unconfirmed")).toBe(provider === 'sparkproxy');
    expect((await open({}, { ...network, isOffline: () => true })('p1')).note).toMatch(/offline/);
    const dropped = await get('p1');
    expect([dropped.note, dropped.isFatal]).toEqual([
      expect.stringMatching(/could not be reached: it (takes no connections|broke off)/),
      undefined,
    ]);
  });
});
