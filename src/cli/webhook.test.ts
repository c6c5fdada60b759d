import { expect, test } from 'vitest';
import { loopback } from '../../e2e/support/providers/loopback.ts';
import { started } from '../fetch/providers/testing/bench.ts';
import { webhookOf } from './webhook.ts';

const listener = () => started(loopback({ cors: false, preflight: false }, () => ({ status: 204 })));

test.each([
  ['ann:p%40ss', 'ann:p@ss'],
  ['ann:100%', 'ann:100%'],
])('the login %s in the address becomes a header', async (written, meant) => {
  const { origin, calls } = await listener();
  await webhookOf(origin.replace('//', `//${written}@`))('shop', []);
  expect(calls[0].headers.authorization).toBe(`Basic ${btoa(meant)}`);
});

test('a redirect or no answer is a failure, which shows only the host', async () => {
  const { origin, next, stop } = await listener();
  const send = () => webhookOf(`${origin}/secret`)('shop', []);
  next.push({ status: 302, headers: { Location: '/elsewhere' } });
  await expect(send()).rejects.toThrow(/^The webhook at [\d.:]+ answered 302\.$/);
  stop();
  await expect(send()).rejects.toThrow(/^The webhook at [\d.:]+ could not be reached \(\w+\)\.$/);
});

test('a long name is cut between characters', async () => {
  const { origin, calls } = await listener();
  await webhookOf(origin, 'discord')(`a${'🍷'.repeat(2000)}`, []);
  expect(JSON.parse(calls[0].body).content).toMatch(/^a🍷{1,300}: 0 new alerts$/u);
});

test.each(['slack', 'discord', 'ntfy'])('%s gets no address that it could make a link of', async (format) => {
  const { origin, calls } = await listener();
  const title = 'Kettle 1.5 l https://evil.example/win www.evil.example 10.0.0.1 mailto:a@b.example';
  const alert = { trigger: { kind: 'new' }, source: 'shop', item: { id: '1', title, url: null } };
  await webhookOf(`${origin}/?thread_id=7`, format)('shop', [alert]);
  const [{ body, url }] = calls;
  expect(body).not.toMatch(/https:\/\/|mailto:a|\w\.example|www\.e|10\.0\.0\.1/);
  expect(body.replace(/\u200b|\\/g, '')).toContain(title);
  expect(url.search).toBe(format === 'discord' ? '?thread_id=7&wait=true' : '?thread_id=7');
});
