/** The store's heavy work that needs nothing of the store, so that any thread can do it. */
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
