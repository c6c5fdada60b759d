import { createSHA256 } from 'hash-wasm';
import { type Bytes, joinBytes } from '../../core/formats/bytes.ts';
import { MEMBER_TEXT_SIZE, packMember } from '../../core/formats/members.ts';

/** The raw log's heavy work, a slice of a file at a time. A browser does it in other workers. */
export const packer = {
  /** `state` is the hash state after the previous slice. */
  async hash(slice: Bytes, state?: Uint8Array): Promise<{ state: Uint8Array; sha256: string }> {
    const hasher = await createSHA256();
    if (state) hasher.load(state);
    hasher.update(slice);
    return { state: hasher.save(), sha256: hasher.digest() };
  },

  async pack(slice: Bytes): Promise<Bytes> {
    const members: Bytes[] = [];
    for (let at = 0; at < slice.length; at += MEMBER_TEXT_SIZE)
      members.push(await packMember(slice.subarray(at, at + MEMBER_TEXT_SIZE)));
    return joinBytes(members);
  },
};

export type Packer = typeof packer;
