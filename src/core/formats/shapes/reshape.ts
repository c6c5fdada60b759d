import type { RawRecord } from '../../values.ts';
import type { Entry } from '../entry.ts';
import { readDateColumns } from './date-columns.ts';
import { readOneItem } from './one-item.ts';
import { type Piece, Unusable } from './piece.ts';
import { readPriceList } from './price-list.ts';
import { readPricePerName } from './price-per-name.ts';
import type { Shape } from './shape.ts';

const MAX_BATCH_SIZE = 2000;

/** Splits each record into one per price. They share its line. */
export async function* reshape(entries: AsyncIterable<Entry[]>, shape: Shape): AsyncGenerator<Entry[]> {
  for await (const batch of entries) {
    let reshaped: Entry[] = [];
    for (const entry of batch) {
      for (const part of split(entry, shape)) {
        if (reshaped.push(part) < MAX_BATCH_SIZE) continue;
        yield reshaped;
        reshaped = [];
      }
    }
    if (reshaped.length > 0) yield reshaped;
  }
}

function split(entry: Entry, shape: Shape): Entry[] {
  if (!('record' in entry)) return [entry];
  const { line } = entry;
  return piecesOf(entry.record, shape).map((piece) =>
    piece instanceof Unusable ? { line, reason: piece.reason, text: piece.text } : { line, record: piece },
  );
}

function piecesOf(record: RawRecord, shape: Shape): Piece[] {
  switch (shape.kind) {
    case 'column-per-date':
      return readDateColumns(record, shape);
    case 'price-list':
      return readPriceList(record, shape);
    case 'one-item':
      return readOneItem(record, shape);
    case 'price-per-name':
      return readPricePerName(record, shape);
  }
}
