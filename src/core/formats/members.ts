/**
 * The raw log's form for text: an ordinary gzip file of independent members. Each member's header has an
 * extra field with its size and its number of line feeds, so the headers are the file's line index.
 */
import { LarderError } from '../errors.ts';
import {
  type Bytes,
  bytesAt,
  chunksOf,
  chunksOfStream,
  countLineFeeds,
  joinBytes,
  LINE_FEED,
  startsWith,
} from './bytes.ts';

export const MEMBER_TEXT_SIZE = 1 << 20;

const PLAIN_HEADER_SIZE = 10;
// gzip, deflate, FEXTRA, no time, unknown system; then 12 extra bytes: subfield "La", of 8 bytes.
const HEADER_START = [0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 255, 12, 0, 0x4c, 0x61, 8, 0];
const SIZE_AT = HEADER_START.length;
const LINE_FEEDS_AT = SIZE_AT + 4;
const MEMBER_HEADER_SIZE = LINE_FEEDS_AT + 4;

const READ_SIZE = 2 << 20;

interface Member {
  start: number;
  end: number;
  lineFeeds: number;
}

export const isMember = (head: Bytes) => head.length >= MEMBER_HEADER_SIZE && startsWith(head, HEADER_START);

export async function packMember(text: Bytes): Promise<Bytes> {
  const plain = await pipe(text, new CompressionStream('gzip'));
  const member = new Uint8Array(MEMBER_HEADER_SIZE + plain.length - PLAIN_HEADER_SIZE);
  member.set(HEADER_START);
  member.set(plain.subarray(PLAIN_HEADER_SIZE), MEMBER_HEADER_SIZE);
  const header = new DataView(member.buffer);
  header.setUint32(SIZE_AT, member.length, true);
  header.setUint32(LINE_FEEDS_AT, countLineFeeds(text), true);
  return member;
}

/** The whole text, a member at a time. Progress counts the file's bytes. */
export async function* unpackMembers(
  file: Blob,
  onProgress: (bytesRead: number) => void,
): AsyncGenerator<Bytes> {
  let unread = new Uint8Array(0);
  let start = 0;
  for await (const chunk of chunksOf(file, READ_SIZE)) {
    unread = joinBytes([unread, chunk]);
    while (unread.length >= MEMBER_HEADER_SIZE) {
      const size = memberAt(unread, start).end - start;
      if (size > unread.length) break;
      yield await unpack(unread.subarray(0, size), start);
      unread = unread.subarray(size);
      start += size;
      onProgress(start);
    }
  }
  if (unread.length > 0) throw damaged(start);
}

function memberAt(head: Bytes, start: number): Member {
  const header = new DataView(head.buffer, head.byteOffset);
  const size = isMember(head) ? header.getUint32(SIZE_AT, true) : 0;
  if (size < MEMBER_HEADER_SIZE || size > 2 * MEMBER_TEXT_SIZE) throw damaged(start);
  return { start, end: start + size, lineFeeds: header.getUint32(LINE_FEEDS_AT, true) };
}

async function* membersOf(file: Blob): AsyncGenerator<Member> {
  for (let start = 0; start < file.size; ) {
    const member = memberAt(await bytesAt(file, start, MEMBER_HEADER_SIZE), start);
    yield member;
    start = member.end;
  }
}

function unpack(member: Bytes, start: number): Promise<Bytes> {
  return pipe(member, new DecompressionStream('gzip')).catch((cause) => {
    throw damaged(start, cause);
  });
}

/** The bytes of a line, found by unpacking only the members that hold it. */
export async function lineOfMembers(file: Blob, line: number): Promise<Bytes> {
  const parts: Bytes[] = [];
  let feedsToSkip = line - 1;
  for await (const member of membersOf(file)) {
    if (member.lineFeeds < feedsToSkip) {
      feedsToSkip -= member.lineFeeds;
      continue;
    }
    const text = await unpack(await bytesAt(file, member.start, member.end - member.start), member.start);
    let start = 0;
    for (; feedsToSkip > 0; feedsToSkip--) start = text.indexOf(LINE_FEED, start) + 1;
    const end = text.indexOf(LINE_FEED, start);
    parts.push(text.subarray(start, end === -1 ? undefined : end));
    if (end !== -1) break;
  }
  return joinBytes(parts);
}

async function pipe(
  input: Bytes,
  { writable, readable }: CompressionStream | DecompressionStream,
): Promise<Bytes> {
  const writer = writable.getWriter();
  // Whatever goes wrong shows on the reading side too.
  Promise.all([writer.write(input), writer.close()]).catch(() => {});
  const output: Bytes[] = [];
  for await (const chunk of chunksOfStream(readable)) output.push(chunk);
  return joinBytes(output);
}

function damaged(offset: number, cause?: unknown): LarderError {
  return new LarderError(`Its stored copy is damaged after byte ${offset}. Import the original again.`, {
    cause,
  });
}
