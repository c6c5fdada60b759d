import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE } from '../../core/days.ts';
import { spellEntries } from '../../core/journal/format.ts';
import { SEGMENTS, WORKING } from '../../store/api/node.ts';
import { withInterruption } from '../node/interruption.ts';
import { testFolder } from '../testing/in-process.ts';
import { checkInChild } from './check-in-child.ts';
import { Leases } from './leases.ts';
import { Scheduler } from './scheduler.ts';
import { ServedFolder } from './served-folder.ts';

const CHILD = `let order;
process.on('message', (message) => {
  order ??= message;
  if (order.folder === 'exits') process.exit(3);
  if (message !== 'stop') process.send({ progress: ['f', {}] });
  else if (order.folder === 'obeys') process.send({ result: 'paused' }, () => process.exit());
});`;

function fake(...toFake) {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => vi.useRealTimers());
}

test('a check’s process ends when it is stopped or has stalled, and an early end is a failure', async () => {
  const { root, save } = await testFolder();
  await save('child.cjs', CHILD);
  const { argv } = process;
  process.argv = [argv[0], join(root, 'child.cjs')];
  onTestFinished(() => {
    process.argv = argv;
  });
  fake('setTimeout', 'clearTimeout');
  function run(folder, onceBegun = (_stop) => {}) {
    const stop = new AbortController();
    return checkInChild({ folder }, stop.signal, () => onceBegun(stop));
  }
  await expect(checkInChild({}, AbortSignal.abort(), () => {})).rejects.toThrow('aborted');
  expect(await withInterruption(async ({ stop }) => stop.aborted, AbortSignal.abort())).toBe(true);
  await expect(run('exits')).rejects.toThrow('ended early (3)');
  expect(await run('obeys', (stop) => stop.abort())).toBe('paused');
  await expect(run('hangs', () => vi.advanceTimersByTime(16 * MINUTE))).rejects.toThrow('no progress');
});

test('a lease that is not renewed lapses, and its log is kept, as it is when the command stops', async () => {
  const { folder } = await testFolder();
  fake('setTimeout', 'clearTimeout');
  const leases = new Leases(new ServedFolder(folder), { onAsked() {}, onEnded() {} });
  const { signal } = new AbortController();
  const kept = (name) => readFile(join(folder, WORKING, SEGMENTS, name), 'utf8');
  await leases.acquire('a', signal);
  leases.copySegment('a', 'c.f.a.r', 0, Buffer.from('one'));
  leases.copySegment('a', 'c.f.a.r', 0, Buffer.from('one two'));
  expect(() => leases.copySegment('a', 'c.f.a.r', 8, Buffer.from('gap'))).toThrow();
  vi.advanceTimersByTime(MINUTE);
  expect(await leases.hold('a', signal)).toBe(false);
  expect(await leases.acquire('b', signal)).toBe(true);
  leases.copySegment('b', 'c.f.b.r', 0, Buffer.from('three'));
  await leases.endAll();
  expect([await kept('c.f.a.r'), await kept('c.f.b.r')]).toEqual(['one two', 'three']);
});

test('reading alerts starts no check, and a check is overdue only by the time that the machine was awake', async () => {
  const { folder } = await testFolder();
  const journal = join(folder, 'journal/a.jsonl');
  await mkdir(join(folder, 'journal'), { recursive: true });
  await writeFile(journal, '');
  fake('Date');
  const fetchers = { f: { name: 'shop', lastAt: null, nextAt: Date.now() + MINUTE } };
  const check = vi.fn(async () => ({ fetchers, ran: [], failures: [], webhookFailures: [], ownJournal: {} }));
  let isBusy = false;
  const scheduler = new Scheduler({
    settings: { read: async () => ({ isPaired: true, schedules: { f: {} } }) },
    folder: new ServedFolder(folder),
    check,
    isBrowserFetching: () => isBusy,
    warn: (text) => expect.unreachable(text),
  });
  scheduler.start();
  onTestFinished(() => scheduler.stop());
  await scheduler.tick();
  for (const [change, checks] of [
    [{ type: 'read-alerts', batches: ['b'] }, 1],
    [{ type: 'delete-fetcher', fetcherId: 'f' }, 2],
  ]) {
    const entry = { clock: 1, device: 'a', format: 2, at: 0, changes: [{ ...change, collectionId: 'c' }] };
    await appendFile(journal, spellEntries([entry]));
    await scheduler.tick();
    await scheduler.tick();
    expect(check).toHaveBeenCalledTimes(checks);
  }

  isBusy = true;
  async function failureAfter(...steps) {
    for (const minutes of steps) {
      vi.setSystemTime(Date.now() + minutes * MINUTE);
      await scheduler.tick();
    }
    return scheduler.status().fetchers.f.failure;
  }
  expect(await failureAfter(600)).toBeUndefined();
  expect(await failureAfter(...Array(45).fill(1))).toBe('The check of shop is overdue.');
});
