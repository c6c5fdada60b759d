import { expect } from 'vitest';
import { day, jsonl } from '../../store/testing/harness.ts';
import { test } from './testing/machines.ts';

const scrape = (number, sku, name) => jsonl([{ shop: 'a', sku, price: 10, at: day(number) }], name);

const edit = (machine, file, settings) =>
  machine.open((store, { id, imports }) =>
    store.editImport(id, [...imports.values()].find(({ name }) => name === file).id, settings),
  );

test('an older copy does not undo a file’s new time or source', async ({ machine, database }) => {
  const one = await machine().add([scrape(1, 'A', 'stays.jsonl'), scrape(2, 'B', 'moves.jsonl')]);
  await one.push();
  const older = [];
  for (const [settings, expected] of [
    [{ time: day(3) }, 'a B 3 $10'],
    [{ source: 'b' }, 'b B 3 $10'],
    [{ source: null }, 'a B 3 $10'],
  ]) {
    older.push(await one.copy());
    await edit(one, 'moves.jsonl', settings);
    for (const copy of [one, ...older]) await copy.push();
    expect(await database.history()).toEqual(['a A 1 $10', expected]);
  }
});

test('a copy that has gone its own way does not refill the source that a file has left', async ({
  machine,
  database,
}) => {
  const one = await machine().add([scrape(1, 'A', 'stays.jsonl'), scrape(2, 'B', 'moves.jsonl')]);
  const other = await (await one.copy()).add(scrape(3, 'A', 'later.jsonl'));
  await edit(one, 'moves.jsonl', { source: 'b' });
  for (const copy of [one, other]) await copy.push();
  expect(await database.items()).toEqual(['a A 10', 'b B 10']);
});
