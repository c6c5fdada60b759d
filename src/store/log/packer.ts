import { createSHA256 } from 'hash-wasm';
import PQueue from 'p-queue';
import { type Bytes, chunksOf, joinBytes } from '../../core/formats/bytes.ts';
import { MEMBER_TEXT_SIZE, packMember } from '../../core/formats/members.ts';

const READ_SIZE = 8 * MEMBER_TEXT_SIZE;
const turns = new PQueue({ concurrency: 1 });

/** The raw log's heavy work, a slice of a file at a time. In a browser it has a worker, and so a core, to itself. */
export const packer = {
  /** The platform's SHA-256 is several times as fast, but takes all of its input at once. So one file has a turn. */
  hashWhole: (file: Blob): Promise<string> =>
    turns.add(async () => {
      const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
      return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
    }),

  /** `state` is what the slice before gave. */
  async hash(slice: Blob, state?: Uint8Array): Promise<{ state: Uint8Array; sha256: string }> {
    const hasher = await createSHA256();
    if (state) hasher.load(state);
    for await (const chunk of chunksOf(slice, READ_SIZE)) hasher.update(chunk);
    return { state: hasher.save(), sha256: hasher.digest() };
  },

  async pack(slice: Blob): Promise<Bytes> {
    const members: Bytes[] = [];
    for await (const chunk of chunksOf(slice, READ_SIZE)) {
      for (let at = 0; at < chunk.length; at += MEMBER_TEXT_SIZE)
        members.push(await packMember(chunk.subarray(at, at + MEMBER_TEXT_SIZE)));
    }
    return joinBytes(members);
  },
};

export type Packer = typeof packer;
