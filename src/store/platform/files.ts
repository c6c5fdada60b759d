import type { Bytes } from '../../core/formats/bytes.ts';

/** A folder tree that can be read. Paths use `/`. */
export interface ReadableFolder {
  /** The names of the files in a folder, which need not exist. */
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<Blob | undefined>;
  /** For a folder where to read a file is to download it. */
  size?(path: string): Promise<number | undefined>;
}

/** Undefined if there is no such file. */
export const sizeIn = async (folder: ReadableFolder, path: string) =>
  folder.size ? folder.size(path) : (await folder.read(path))?.size;

/** Folders appear as they are needed. */
export interface Folder extends ReadableFolder {
  /** Creates or replaces a file, whole or not at all. */
  write(path: string, content: Blob): Promise<void>;
  remove(path: string): Promise<void>;
}

/** The store's own folder. */
export interface Files extends Folder {
  /** Adds to the end of a file, creating it if need be. The bytes are durable once this resolves. */
  append(path: string, chunks: Iterable<Bytes> | AsyncIterable<Bytes>): Promise<void>;
  /** Atomic, and replaces what was at `to`. */
  move(from: string, to: string): Promise<void>;
}

/** Where files are written before they move into place. Whatever is there at start-up is a crash's leftover. */
export const INCOMING = 'incoming';
