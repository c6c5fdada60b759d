import type { Bytes } from '../../core/formats/bytes.ts';

/** A folder tree. Paths use `/`, and folders appear as they are needed. */
export interface Files {
  /** The names of the files in a folder. */
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<Blob | undefined>;
  /** Adds to the end of a file, creating it if need be. The bytes are durable once this resolves. */
  append(path: string, chunks: Iterable<Bytes> | AsyncIterable<Bytes>): Promise<void>;
  /** Atomic, and replaces what was at `to`. */
  move(from: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
}
