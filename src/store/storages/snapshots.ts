/** A storage as one file of a backup: gzipped JSONL, with a header and then a line for each thing in it. */
import { fromUint8Array, toUint8Array } from 'js-base64';
import * as z from 'zod/mini';
import { LarderError } from '../../core/errors.ts';
import { blobOf } from '../../core/formats/bytes.ts';
import { UTF8_JSONL } from '../../core/formats/format.ts';
import { readEntries } from '../../core/formats/read.ts';
import { hash } from '../../core/hashing.ts';
import { STORAGE_KINDS } from '../../core/storages/storage.ts';
import type { RawRecord } from '../../core/values.ts';
import { packer } from '../log/packer.ts';
import { eventLoopYielder } from '../platform/yield-to-event-loop.ts';
import type { Storage } from './catalogue.ts';
import type { Storages } from './storages.ts';

const headerSchema = z.object({
  id: z.uuid(),
  kind: z.enum(STORAGE_KINDS),
  name: z.string(),
  createdAt: z.number(),
  modifiedAt: z.number(),
  /** It is the default storage, or is opened by an alias. */
  isOfRun: z.optional(z.boolean()),
  origin: z.nullish(z.string()),
});
const recordSchema = z.object({ line: z.string(), pushedAt: z.number() });
const valueSchema = z.object({
  key: z.string(),
  contentType: z.string(),
  expiresAt: z.nullable(z.number()),
  base64: z.string(),
});
/** The request is text, so that nothing in it is taken for the file's own structure. */
const requestSchema = z.object({ request: z.string() });
const SCHEMAS = { dataset: recordSchema, store: valueSchema, queue: requestSchema };
const END = { end: true };

export type Header = z.infer<typeof headerSchema>;

export async function snapshotOf(
  storages: Storages,
  { id, kind, scope, name, createdAt, modifiedAt, origin }: Storage,
): Promise<Blob> {
  function* chunks(): Generator<object[]> {
    yield [{ id, kind, name, createdAt, modifiedAt, isOfRun: scope === 'run', origin }];
    if (kind === 'dataset') yield* storages.datasets.chunks(id);
    for (const requests of kind === 'queue' ? storages.queues.chunks(id) : [])
      yield requests.map((request) => ({ request: JSON.stringify(request) }));
    for (const { key } of kind === 'store' ? storages.values.keys(id) : []) {
      const { bytes, ...about } = storages.values.get(id, key) ?? {};
      if (bytes) yield [{ key, ...about, base64: fromUint8Array(bytes) }];
    }
    yield [END];
  }
  async function* members() {
    for (const lines of chunks())
      yield packer.pack(new TextEncoder().encode(lines.map((line) => `${JSON.stringify(line)}\n`).join('')));
  }
  return blobOf(members());
}

/** Reads all of it, and throws unless it is whole. */
export async function checkSnapshot(file: Blob): Promise<Header> {
  let header: Header | undefined;
  let isWhole = false;
  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      isWhole = line.end === true;
      if (!header) header = parsed(headerSchema, line);
      else if (!isWhole) parsed(SCHEMAS[header.kind], line);
    }
  }
  if (!header || !isWhole) throw new LarderError('It is cut off.');
  return header;
}

/** Imports a checked snapshot. An existing storage gains what it lacks, and loses nothing. */
export async function mergeSnapshot(storages: Storages, header: Header, file: Blob): Promise<void> {
  const { catalogue, datasets, values, queues } = storages;
  const { id, kind } = header;
  const yieldToEventLoop = eventLoopYielder();
  const held = new Map<string, number>();
  const keyOf = ({ line, pushedAt }: z.infer<typeof recordSchema>) => hash(pushedAt + line).slice(0, 24);
  for (const records of kind === 'dataset' && catalogue.find(id) ? datasets.chunks(id) : [])
    for (const key of records.map(keyOf)) held.set(key, (held.get(key) ?? 0) + 1);
  const isLacking = (record: z.infer<typeof recordSchema>) => {
    const copies = held.size > 0 ? (held.get(keyOf(record)) ?? 0) : 0;
    if (copies > 0) held.set(keyOf(record), copies - 1);
    return copies === 0;
  };

  const take = {
    dataset: (lines: RawRecord[]) =>
      datasets.push(id, lines.map((line) => parsed(recordSchema, line)).filter(isLacking)),
    store(lines: RawRecord[]) {
      for (const { key, base64, ...about } of lines.map((line) => parsed(valueSchema, line)))
        if (!values.has(id, key))
          values.set(id, key, { ...about, bytes: new Uint8Array(toUint8Array(base64)) });
    },
    queue(lines: RawRecord[]) {
      const requests = lines.map((line) => JSON.parse(parsed(requestSchema, line).request));
      queues.add(id, requests).forEach(({ wasAlreadyPresent, wasAlreadyHandled }, index) => {
        if (wasAlreadyPresent && !wasAlreadyHandled && requests[index].handledAt)
          queues.settle(id, requests[index], 'handled');
      });
    },
  }[kind];
  async function fill() {
    for await (const lines of linesOf(file)) {
      take(lines.filter((line) => !('end' in line || 'kind' in line)));
      await yieldToEventLoop();
    }
  }
  await (catalogue.find(id) ? fill() : catalogue.importStorage(header, fill));
}

async function* linesOf(file: Blob): AsyncGenerator<RawRecord[]> {
  for await (const entries of readEntries(file, { format: UTF8_JSONL }))
    yield entries.map((entry) => ('record' in entry ? entry.record : {}));
}

function parsed<Schema extends z.ZodMiniType>(schema: Schema, line: RawRecord): z.infer<Schema> {
  const { data } = schema.safeParse(line);
  if (!data) throw new LarderError('A line of it cannot be read.');
  return data;
}
