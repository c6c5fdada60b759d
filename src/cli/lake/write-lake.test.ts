import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { nativeRows } from '../../../e2e/support/native-duckdb.ts';
import { contentsOf } from '../testing/folder.ts';
import { testFolder } from '../testing/in-process.ts';
import { LAKE_WORKING } from './record.ts';
import { writeLake } from './write-lake.ts';

const pathOf = (partition) => `source=${partition.replace(' ', '/month=2024-')}/data.parquet`;

async function lake() {
  const { root } = await testFolder();
  return {
    root,
    /** A partition is a source and a month, such as "a 01". A collection's one item has its name. */
    write: (name, partitions, { id = name, sha256 = name, imports = 1 } = {}) =>
      writeLake(root, {
        collection: { id, name, members: [id], imports: new Map([['', { sha256 }]]) },
        journal: Array.from({ length: imports }, (_, clock) => ({
          clock,
          device: id,
          changes: [{ type: 'add-import', collectionId: id }],
        })),
        files: partitions.map((partition) => ({
          path: pathOf(partition),
          source: partition.split(' ')[0],
          content: async () => new Blob([name]),
        })),
        hasItem: (itemId) => itemId === name,
      }),
    async unrecorded(name, partition) {
      await mkdir(join(root, pathOf(partition), '..'), { recursive: true });
      await nativeRows(
        `COPY (SELECT '${name}' AS item_id) TO '${join(root, pathOf(partition))}' (COMPRESSION zstd)`,
      );
    },
    partitions: async () =>
      Object.keys(await contentsOf(root))
        .flatMap(
          (path) =>
            /^source=(.*)\/month=2024-(\d+)\/data/.exec(path.replaceAll(sep, '/'))?.slice(1).join(' ') ?? [],
        )
        .sort(),
  };
}

test('an export removes its own emptied partitions, and no others', async () => {
  const { write, partitions } = await lake();
  await write('kettles', ['a 01', 'a 02', 'b 01']);
  await write('pots', ['c 01']);
  await write('renamed', ['a 02'], { id: 'kettles' });
  expect(await partitions()).toEqual(['a 02', 'c 01']);
});

test('an older copy of the collection leaves the lake as it is', async () => {
  const { write, partitions } = await lake();
  await write('kettles', ['a 01', 'a 02'], { imports: 2 });
  await expect(write('kettles', ['a 01'])).rejects.toThrow('a newer copy of "kettles"');
  expect(await partitions()).toEqual(['a 01', 'a 02']);
  await write('kettles', ['a 01'], { imports: 3 });
  expect(await partitions()).toEqual(['a 01']);
});

test("another collection's source is refused, in any month and case, until its folder is deleted", async () => {
  const { root, write, partitions } = await lake();
  await write('kettles', ['a 01']);
  const before = await contentsOf(root);
  for (const partition of ['a 01', 'a 02', 'A 01'])
    await expect(write('pots', ['0 01', partition])).rejects.toThrow('from another collection, "kettles"');
  expect(await contentsOf(root)).toEqual(before);
  await rm(join(root, 'source=a'), { recursive: true });
  await write('pots', ['a 01']);
  await write('kettles', []);
  expect(await partitions()).toEqual(['a 01']);
  await expect(write('kettles', ['a 01'])).rejects.toThrow('"pots"');
});

test('a collection that is built afresh from its files is the same one, and a namesake is not', async () => {
  const { write, partitions } = await lake();
  await write('kettles', ['a 01']);
  await write('kettles', ['a 02'], { id: 'new' });
  expect(await partitions()).toEqual(['a 02']);
  await expect(write('kettles', ['a 02'], { id: 'other', sha256: 'other' })).rejects.toThrow(
    'another collection',
  );
});

test("in a lake with no record, only the sources that hold the collection's items are taken over", async () => {
  const { write, unrecorded, partitions } = await lake();
  await unrecorded('kettles', 'a 01');
  await unrecorded('pots', 'b 01');
  await expect(write('kettles', ['a 02', 'b 01'])).rejects.toThrow('source "b" from another collection');
  expect((await write('kettles', ['a 02'])).notes).toEqual([
    expect.stringContaining('Replaced 1 file'),
    expect.stringContaining('Left 1 file'),
  ]);
  expect(await partitions()).toEqual(['a 02', 'b 01']);
  await write('pots', ['b 02']);
  expect(await partitions()).toEqual(['a 02', 'b 02']);
});

test('a damaged record costs no partition', async () => {
  const { root, write, partitions } = await lake();
  await write('kettles', ['a 01']);
  await writeFile(join(root, LAKE_WORKING, 'record.json'), '{');
  await write('pots', ['b 01']);
  expect(await partitions()).toEqual(['a 01', 'b 01']);
});

test('two sources that the disk takes for one are an error, and not a loss', async () => {
  const { root, write } = await lake();
  await mkdir(join(root, 'source=a'));
  await symlink(join(root, 'source=a'), join(root, 'source=b'), 'junction');
  await expect(write('kettles', ['a 01', 'b 01'])).rejects.toThrow('are one file on this disk');
});
