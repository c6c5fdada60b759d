import { expect, test } from 'vitest';
import { memoryDatabases } from '../../platform/wasm-databases.ts';
import { readSqlite } from './sqlite-file.ts';
import { OPEN_DATABASE } from './testing/open-database.ts';
import { withWriteAheadLogs } from './write-ahead-logs.ts';

const { database, log, index } = OPEN_DATABASE;
const FRAME_SIZE = 24 + 512;

const db = (bytes = database) => new File([bytes], 'data/shop.db', { lastModified: 1000 });
const wal = (bytes = log) => new File([bytes], 'data/shop.db-wal', { lastModified: 2000 });
const shm = () => new File([index], 'data/shop.db-shm');
const flipped = (bytes, at) => Uint8Array.from(bytes, (byte, place) => (place === at ? byte ^ 1 : byte));

async function pricesIn(file) {
  const prices = [];
  for await (const entries of readSqlite(await memoryDatabases(), file, 'products'))
    prices.push(...entries.map(({ record }) => record.price));
  return prices;
}

test('a database and its log become one file with every committed row', async () => {
  const other = new File(['name,price\n'], 'prices-wal');
  const { files, refused, notes } = await withWriteAheadLogs([shm(), wal(), other, db()]);
  expect({ refused, notes }).toEqual({ refused: [], notes: [] });
  expect(files.map(({ name }) => name)).toEqual(['prices-wal', 'data/shop.db']);
  expect(files[1].lastModified).toBe(2000);
  expect(await pricesIn(files[1])).toEqual([99, ...Array.from({ length: 59 }, (_, at) => at + 2)]);
  expect(await withWriteAheadLogs(files)).toEqual({ files, refused: [], notes: [] });
});

test('a database alone is read, with a note, and beside an empty log with none', async () => {
  const alone = await withWriteAheadLogs([db()]);
  expect(await pricesIn(alone.files[0])).toEqual([1, 2, 3]);
  expect(alone.notes).toEqual([expect.stringContaining('data/shop.db-wal')]);
  const closed = await withWriteAheadLogs([db(), wal(new Uint8Array())]);
  expect(closed).toMatchObject({ files: [{ name: 'data/shop.db' }], refused: [], notes: [] });
});

test.each([
  ['a log without its database', [wal(), shm()], 'data/shop.db-wal', 'only the latest changes'],
  ['a database whose index tells of a missing log', [db(), shm()], 'data/shop.db', 'newest rows are in'],
  ['a damaged header', [db(), wal(flipped(log, 13))], 'data/shop.db', 'damaged'],
  ['a damaged frame', [db(), wal(flipped(log, 32 + FRAME_SIZE + 100))], 'data/shop.db', 'damaged'],
  ['a log that is cut off', [db(), wal(log.subarray(0, 32 + FRAME_SIZE + 100))], 'data/shop.db', 'cut off'],
  ["another database's log", [db(flipped(database, 16)), wal()], 'data/shop.db', 'not its own'],
])('refuses %s', async (_, files, name, reason) => {
  expect(await withWriteAheadLogs(files)).toMatchObject({
    files: [],
    refused: [{ name, reason: expect.stringContaining(reason) }],
  });
});
