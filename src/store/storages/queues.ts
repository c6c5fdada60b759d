import { fromUint8Array } from 'js-base64';
import { LarderError } from '../../core/errors.ts';
import { hashBytes } from '../../core/hashing.ts';
import {
  type ListedRequest,
  type QueuedRequest,
  type QueueOperation,
  requestOf,
} from '../../core/storages/request.ts';
import { checkSize, MAX_RECORD_SIZE } from '../../core/storages/storage.ts';
import type { Catalogue, Storage } from './catalogue.ts';

const REQUESTS_PER_READ = 500;

interface Row {
  place: number | null;
  holder: string | null;
  request: string;
}

export const toRequest = (input: unknown) => requestOf(input, (text) => fromUint8Array(hashBytes(text)));

/** Request queues. Every step is a lookup in an index, so none slows as a queue grows. */
export class Queues {
  constructor(private readonly catalogue: Catalogue) {}

  /** Adds all the requests, or none if any is invalid. */
  add(id: string, inputs: readonly unknown[], forefront = false): QueueOperation[] {
    const requests = inputs.map(toRequest);
    return this.catalogue.change(id, 'queue', (queue) =>
      requests.map((request) => {
        const known = this.#row(queue, request.id);
        if (!known) {
          const place = request.handledAt ? null : nextPlace(queue, forefront);
          const sql = 'INSERT INTO requests (storage, id, place, request) VALUES (?, ?, ?, ?)';
          this.catalogue.database.run(sql, queue.number, request.id, place, serialiseRequest(request));
          queue.count++;
          queue.handled += Number(place === null);
        }
        return operationOn(request, known);
      }),
    );
  }

  get(id: string, requestId: string): QueuedRequest | null {
    const row = this.#row(this.catalogue.get(id, 'queue'), requestId);
    return row ? JSON.parse(row.request) : null;
  }

  /** Assigns the next request to `holder`. A call that is repeated with the same ticket gets the same request. */
  take(id: string, holder: string, ticket: string): QueuedRequest | null {
    const { database } = this.catalogue;
    const { number } = this.catalogue.get(id, 'queue');
    const [taken] = database.all<Row>(
      'SELECT request FROM requests WHERE holder = ? AND ticket = ?',
      holder,
      ticket,
    );
    const row =
      taken ??
      database.all<Row>(
        `UPDATE requests SET holder = ?, ticket = ? WHERE rowid = (${FIRST_IN_LINE}) RETURNING request`,
        ...[holder, ticket, number],
      )[0];
    return row ? JSON.parse(row.request) : null;
  }

  isEmpty(id: string): boolean {
    return this.catalogue.database.all(FIRST_IN_LINE, this.catalogue.get(id, 'queue').number).length === 0;
  }

  /** Saves the request, and marks it handled or returns it to the queue. A handled request stays handled. */
  settle(id: string, input: unknown, to: 'handled' | 'front' | 'back'): QueueOperation {
    const request = toRequest(input);
    return this.catalogue.change(id, 'queue', (queue) => {
      const known = this.#row(queue, request.id);
      if (!known) throw new LarderError(`The queue ${queue.name} has no request for ${request.url}.`);
      if (known.place !== null) {
        const place = to === 'handled' ? null : nextPlace(queue, to === 'front');
        request.handledAt = place === null ? (request.handledAt ?? new Date().toISOString()) : undefined;
        this.catalogue.database.run(
          'UPDATE requests SET place = ?, holder = NULL, ticket = NULL, request = ? WHERE storage = ? AND id = ?',
          ...[place, serialiseRequest(request), queue.number, request.id],
        );
        queue.handled += Number(place === null);
      }
      return operationOn(request, known);
    });
  }

  holders(): string[] {
    const sql = 'SELECT DISTINCT holder FROM requests WHERE holder IS NOT NULL';
    return this.catalogue.database.all<{ holder: string }>(sql).map(({ holder }) => holder);
  }

  /** Returns a holder's requests to their former places in the queue. */
  release(holder: string): void {
    this.catalogue.database.run('UPDATE requests SET holder = NULL, ticket = NULL WHERE holder = ?', holder);
  }

  /** Pending requests in queue order, and then the handled ones. */
  list(id: string, offset: number, limit: number): ListedRequest[] {
    const { number, count, handled } = this.catalogue.get(id, 'queue');
    const read = (which: string, skipped: number, wanted: number) =>
      this.catalogue.database.all<Row>(
        `SELECT * FROM requests WHERE rowid IN (SELECT rowid FROM requests WHERE storage = ? AND place ${which}
         ORDER BY place LIMIT ? OFFSET ?) ORDER BY place, rowid`,
        ...[number, wanted, Math.max(0, skipped)],
      );
    const pending = offset < count - handled ? read('IS NOT NULL', offset, limit) : [];
    return [...pending, ...read('IS NULL', offset - (count - handled), limit - pending.length)].map(
      ({ place, holder, request }) => ({
        request: JSON.parse(request),
        state: place === null ? 'handled' : holder === null ? 'waiting' : 'in progress',
      }),
    );
  }

  /** The current requests in chunks, in the order of `list`, which later changes to the queue do not affect. */
  *chunks(id: string): Generator<QueuedRequest[]> {
    const { database } = this.catalogue;
    const queue = this.catalogue.get(id, 'queue');
    const sql = 'SELECT id FROM requests WHERE storage = ? ORDER BY place NULLS LAST, rowid';
    const ids = database.all<{ id: string }>(sql, queue.number);
    for (let start = 0; start < ids.length; start += REQUESTS_PER_READ) {
      const rows = ids
        .slice(start, start + REQUESTS_PER_READ)
        .flatMap((one) => this.#row(queue, one.id) ?? []);
      yield rows.map(({ request }) => JSON.parse(request));
    }
  }

  #row({ number }: Storage, requestId: string): Row | undefined {
    const sql = 'SELECT place, holder, request FROM requests WHERE storage = ? AND id = ?';
    return this.catalogue.database.all<Row>(sql, number, requestId)[0];
  }
}

const FIRST_IN_LINE = `SELECT rowid FROM requests INDEXED BY in_line
  WHERE storage = ? AND place IS NOT NULL AND holder IS NULL ORDER BY place LIMIT 1`;

const nextPlace = (queue: Storage, forefront: boolean) => ++queue.lastPlace * (forefront ? -1 : 1);

const operationOn = ({ id, uniqueKey }: QueuedRequest, known: Row | undefined): QueueOperation => ({
  requestId: id,
  uniqueKey,
  wasAlreadyPresent: known !== undefined,
  wasAlreadyHandled: known?.place === null,
});

function serialiseRequest(request: QueuedRequest): string {
  const text = JSON.stringify(request);
  checkSize(`The request for ${request.url.slice(0, 200)}`, text.length, MAX_RECORD_SIZE);
  return text;
}
