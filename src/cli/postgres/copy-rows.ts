/** A collection's items and history in the text form of COPY, in the order of `columnsOf`. */
import type { Column } from '../../core/recipe/columns.ts';
import type { StoredTable, TableChunks, TableSource } from '../../core/tables.ts';
import { decimalOf, moneyOf, type Value } from '../../core/values.ts';
import { storable } from './columns.ts';

const NULL = '\\N';
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

const text = (value: Value | undefined) =>
  value === null || value === undefined
    ? NULL
    : storable(String(value)).replace(/[\\\t\n\r]/g, (sign) => ESCAPES[sign] ?? sign);

const time = (value: Value | undefined) => (typeof value === 'number' ? new Date(value).toISOString() : NULL);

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
      const lines = rows.item.map((number, row) => {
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
          `${rows.suspect[row]}\n`,
        ].join('\t');
      });
      yield lines.join('');
    }
  }

  /** After the items. */
  async *history(): AsyncGenerator<string> {
    const tracked = this.columns.filter((column) => column.tracked);
    for await (const rows of this.#chunks('history')) {
      const lines = rows.item.map((number, row) =>
        [
          this.#identities[number],
          ...tracked.map((column, index) => field(column, rows.fields[index]?.[row])),
          time(rows.observedAt[row]),
          time(rows.validTo[row]),
          rows.suspect[row],
          text(rows.rawFile[row]),
          `${rows.rawLine[row]}\n`,
        ].join('\t'),
      );
      yield lines.join('');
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
