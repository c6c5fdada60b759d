import { expect, test } from 'vitest';
import { memoryFiles } from '../platform/memory-files.ts';
import { Journal } from './journal.ts';

const create = (name) => [{ type: 'create-collection', collectionId: name, name }];
const namesIn = async (files) =>
  [...(await Journal.open(files)).collections.values()].map(({ name }) => name);
const bytes = (text) => [new TextEncoder().encode(text)];

test('an entry that a crash cut short costs neither the one before it nor the one after', async () => {
  const files = memoryFiles();
  await (await Journal.open(files)).record(create('before'));
  await files.append(`journal/${(await files.list('journal'))[0]}`, bytes('\n{"clock":2,"chan'));
  await (await Journal.open(files)).record(create('after'));
  expect(await namesIn(files)).toEqual(['before', 'after']);
});

test('entries of several devices are ordered by clock, then device', async () => {
  const files = memoryFiles();
  const rename = (device, clock) =>
    JSON.stringify({
      format: 1,
      at: 0,
      clock,
      device,
      changes: [{ type: 'rename-collection', collectionId: 'first', name: device }],
    });
  await (await Journal.open(files)).record(create('first'));
  for (const [device, clock] of [
    ['y', 3],
    ['x', 3],
    ['z', 2],
  ]) {
    await files.append(`journal/${device}.jsonl`, bytes(rename(device, clock)));
  }
  expect(await namesIn(files)).toEqual(['y']);
});
