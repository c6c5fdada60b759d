import { createSHA256 } from 'hash-wasm';
import type { Column } from './recipe/columns.ts';
import type { Value } from './values.ts';

const hasher = await createSHA256();
const encoder = new TextEncoder();
// Encoding into a new buffer each time would take longer than the hashing.
let buffer = new Uint8Array(0);

/** SHA-256 in hex. It is synchronous because `crypto.subtle` costs more per call than a record does. */
export const hash = (text: string) => hashing(text).digest();

export const hashBytes = (text: string) => hashing(text).digest('binary');

function hashing(text: string) {
  if (buffer.length < text.length * 3) buffer = new Uint8Array(text.length * 3);
  return hasher.init().update(buffer.subarray(0, encoder.encodeInto(text, buffer).written));
}

export const itemIdOf = (source: string, key: string) => hash(JSON.stringify([source, key])).slice(0, 16);

/** Fields go in by name and nulls are left out, so neither column order nor a new column alters a hash. */
export function contentHasher(columns: readonly Column[]): (values: readonly Value[]) => string {
  const tracked = columns
    .flatMap(({ name, tracked }, index) => (tracked ? [{ name, index }] : []))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return (values) =>
    hash(
      JSON.stringify(
        tracked.flatMap(({ name, index }) => (values[index] === null ? [] : [name, values[index]])),
      ),
    );
}
