/** A collection's items and history in the text form of COPY, in the order of `columnsOf`. */
import type { Column } from '../../core/recipe/columns.ts';
import type { StoredTable, TableChunks, TableSource } from '../../core/tables.ts';
import { decimalOf, moneyOf, type Value } from '../../core/values.ts';
import { storable } from './columns.ts';

const NULL = '\\N';
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** Few enough to be sent at once, so that the server reads one batch while the next is made. */
const ROWS_PER_BATCH = 250;

function text(value: Value | undefined): string {
  if (typeof value !== 'string') return String(value ?? NULL);
  if (!/[\\\p{Cc}]/u.test(value)) return value;
  return storable(value).replace(/[\\\t\n\r]/g, (sign) => ESCAPES[sign] ?? sign);
}

/** The rows of one scrape share their time, and spelling it is slow. */
const spelled = new Map<number, string>();

function time(value: Value | undefined): string {
  if (typeof value !== 'number') return NULL;
  if (spelled.size > 10_000) spelled.clear();
  const spelling = spelled.get(value) ?? new Date(value).toISOString();
  spelled.set(value, spelling);
  return spelling;
}

function* batches(items: number[], cellsOf: (item: number, row: number) => unknown[]): Generator<string> {
  for (let start = 0; start < items.length; start += ROWS_PER_BATCH)
    yield items
      .slice(start, start + ROWS_PER_BATCH)
      .map((item, index) => `${cellsOf(item, start + index).join('\t')}\n`)
      .join('');
}

function field({ type }: Column, value: Value | undefined): string {
  if (type !== 'money') return type === 'time' ? time(value) : text(value);
  const stated = moneyOf(value);
  return stated ? `${decimalOf(stated.units)}\t${stated.currency ?? NULL}` : `${NULL}\t${NULL}`;
}

export class CopyRows {
  /** By item number: its id, source and key, which its history repeats. */
  readonly #identities: string[] = [];

  constructor(
    private readonly source: TableSource,
    private readonly collectionId: string,
    private readonly columns: Column[],
  ) {}

  async *items(): AsyncGenerator<string> {
    const statuses = new Map<number, string | undefined>();
    for await (const { item, status } of this.#chunks('absences'))
      for (const [row, number] of item.entries()) statuses.set(number, status[row]);
    for await (const rows of this.#chunks('items')) {
      yield* batches(rows.item, (number, row) => {
        this.#identities[number] = [rows.itemId[row], rows.source[row], rows.key[row]].map(text).join('\t');
        return [
          this.#identities[number],
          ...this.columns.map((column, index) => field(column, rows.fields[index]?.[row])),
          rows.contentHash[row],
          time(rows.firstSeen[row]),
          time(rows.lastSeen[row]),
          statuses.get(number) ?? 'live',
          rows.daysListed[row],
          text(rows.priceChangePct[row]),
          rows.suspect[row],
        ];
      });
    }
  }

  /** After the items. */
  async *history(): AsyncGenerator<string> {
    const tracked = this.columns.filter((column) => column.tracked);
    for await (const rows of this.#chunks('history')) {
      yield* batches(rows.item, (number, row) => [
        this.#identities[number],
        ...tracked.map((column, index) => field(column, rows.fields[index]?.[row])),
        time(rows.observedAt[row]),
        time(rows.validTo[row]),
        rows.suspect[row],
        text(rows.rawFile[row]),
        rows.rawLine[row],
      ]);
    }
  }

  async *#chunks<Table extends StoredTable>(table: Table): AsyncGenerator<TableChunks[Table]> {
    for (let start: number | null = 0; start !== null; ) {
      const chunk: { rows: TableChunks[Table]; next: number | null } = await this.source.readTable(
        this.collectionId,
        table,
        start,
      );
      yield chunk.rows;
      start = chunk.next;
    }
  }
}
