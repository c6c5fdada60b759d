/** The store's CPU-heavy tasks. They use none of its state, so any thread can run them. */
import type { Block } from '../../core/formats/blocks.ts';
import { BlockReader, type BlockTask } from '../derive/block-reader.ts';
import { packer } from '../log/packer.ts';

let reader: BlockReader | undefined;

export const tasks = {
  ...packer,
  readBlock(task: BlockTask, block: Block) {
    if (reader?.task.id !== task.id) reader = new BlockReader(task);
    return reader.read(block);
  },
};

export type Tasks = typeof tasks;
