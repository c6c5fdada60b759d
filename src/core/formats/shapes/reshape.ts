import type { RawRecord } from '../../values.ts';
import type { Entry } from '../entry.ts';
import { readDateColumns } from './date-columns.ts';
import { datePerBlockReader } from './date-per-block.ts';
import { readOneItem } from './one-item.ts';
import { type Piece, Unusable } from './piece.ts';
import { readPriceList } from './price-list.ts';
import { readPricePerName } from './price-per-name.ts';
import type { Shape } from './shape.ts';

const ENTRIES_PER_CHUNK = 2000;

/** It gets undefined for a record that could not be read. */
type Reader = (record: RawRecord | undefined) => Piece[];

/** Splits each record into one per price. They share its line. */
export async function* reshape(entries: AsyncIterable<Entry[]>, shape: Shape): AsyncGenerator<Entry[]> {
  const piecesOf = readerOf(shape);
  for await (const chunk of entries) {
    let reshaped: Entry[] = [];
    for (const entry of chunk) {
      for (const part of split(entry, piecesOf)) {
        if (reshaped.push(part) < ENTRIES_PER_CHUNK) continue;
        yield reshaped;
        reshaped = [];
      }
    }
    if (reshaped.length > 0) yield reshaped;
  }
}

function split(entry: Entry, piecesOf: Reader): Entry[] {
  const { line } = entry;
  const pieces = piecesOf('record' in entry ? entry.record : undefined);
  if (!('record' in entry)) return [entry];
  return pieces.map((piece) =>
    piece instanceof Unusable ? { line, reason: piece.reason, text: piece.text } : { line, record: piece },
  );
}

function readerOf(shape: Shape): Reader {
  switch (shape.kind) {
    case 'column-per-date':
      return (record) => (record ? readDateColumns(record, shape) : []);
    case 'price-list':
      return (record) => (record ? readPriceList(record, shape) : []);
    case 'date-per-block':
      return datePerBlockReader(shape);
    case 'one-item':
      return (record) => (record ? readOneItem(record, shape) : []);
    case 'price-per-name':
      return (record) => (record ? readPricePerName(record, shape) : []);
  }
}
