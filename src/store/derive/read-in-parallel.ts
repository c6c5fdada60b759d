import { LarderError } from '../../core/errors.ts';
import { type Block, blocksOf } from '../../core/formats/blocks.ts';
import type { Bytes } from '../../core/formats/bytes.ts';
import { mapInOrder } from '../../core/in-order.ts';
import type { Reading, Rejection } from '../../core/recipe/reading.ts';
import type { BlockTask, ReadBlock } from './block-reader.ts';
import type { Slot } from './draft-buffer.ts';

type Known = Slot & { result: Reading | Rejection };

/** Threads that each have a `BlockReader`, and take blocks in the order given. */
export interface BlockReaders {
  threads: number;
  /** In bytes. A file of only a few blocks is not worth reading in parallel. */
  blockSize: number;
  read(task: BlockTask, block: Block): Promise<ReadBlock | null>;
}

export interface Taker {
  /** The `result` object is reused for later lines, so it must not be kept. */
  reading(result: Reading | Rejection, line: number, slot: Slot): void;
  endOfBlock(block: ReadBlock): Promise<void>;
}

/**
 * Reads a file for as long as each line is one record, and tells whether it reached the end. The ordinary reader
 * reports whatever is wrong with the rest.
 */
export async function readInParallel(
  readers: BlockReaders,
  task: BlockTask,
  content: AsyncIterable<Bytes>,
  take: Taker,
): Promise<boolean> {
  async function* blocks() {
    try {
      yield* blocksOf(content, task.format, readers.blockSize);
    } catch (error) {
      if (!(error instanceof LarderError)) throw error;
      yield null;
    }
  }
  const lists = new Map<string, Known[]>();
  const read = async (block: Block | null) => block && readers.read(task, block);
  let hasRecords = false;
  for await (const block of mapInOrder(blocks(), 2 * readers.threads, read)) {
    if (!block) return false;
    const { readerId, kept, added, readings } = block;
    const list = lists.get(readerId) ?? [];
    lists.set(readerId, list);
    list.length = kept;
    for (const result of added) list.push({ result, draft: undefined, placed: undefined });
    for (let at = 0; at < readings.length; at += 3) {
      const known = list[readings[at] as number] as Known;
      const { result } = known;
      if ('time' in result) result.time = readings[at + 2] as number;
      take.reading(result, readings[at + 1] as number, known);
    }
    await take.endOfBlock(block);
    hasRecords = true;
  }
  return hasRecords;
}
