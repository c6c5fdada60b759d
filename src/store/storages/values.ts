import { checkSize, type KeyInfo, MAX_VALUE_SIZE, type StoredValue } from '../../core/storages/storage.ts';
import type { Catalogue } from './catalogue.ts';

/** Key-value stores. Expired values are deleted before anything is read. */
export class Values {
  constructor(private readonly catalogue: Catalogue) {}

  get(id: string, key: string): StoredValue | undefined {
    const sql = 'SELECT contentType, expiresAt, bytes FROM stored_values WHERE storage = ? AND key = ?';
    return this.catalogue.database.all<StoredValue>(sql, this.#numberOf(id), key)[0];
  }

  has(id: string, key: string): boolean {
    return this.#has(this.#numberOf(id), key);
  }

  /** Null deletes. */
  set(id: string, key: string, value: StoredValue | null): void {
    const { database } = this.catalogue;
    checkSize(`The value of ${key}`, value?.bytes.length ?? 0, MAX_VALUE_SIZE);
    this.catalogue.change(id, 'store', (store) => {
      store.count += Number(value !== null) - Number(this.#has(store.number, key));
      if (!value)
        return database.run('DELETE FROM stored_values WHERE storage = ? AND key = ?', store.number, key);
      const { contentType, expiresAt, bytes } = value;
      database.run(
        'REPLACE INTO stored_values VALUES (?, ?, ?, ?, ?)',
        store.number,
        key,
        contentType,
        expiresAt,
        bytes,
      );
    });
  }

  /** The keys, in byte order. */
  keys(id: string, prefix = '', offset = 0, limit = -1): KeyInfo[] {
    return this.catalogue.database.all<KeyInfo>(
      `SELECT key, contentType, expiresAt, length(bytes) AS size FROM stored_values
       WHERE storage = ?1 AND key >= ?2 AND key < ?2 || char(1114111) ORDER BY key LIMIT ?3 OFFSET ?4`,
      ...[this.#numberOf(id), prefix, limit, offset],
    );
  }

  expire(now = Date.now()): void {
    const { database } = this.catalogue;
    const due = database.all<{ id: string; expired: number }>(
      `SELECT id, count(*) AS expired FROM stored_values INDEXED BY expiring JOIN storages ON number = storage
       WHERE expiresAt <= ? GROUP BY id`,
      now,
    );
    for (const { id, expired } of due) {
      this.catalogue.change(id, 'store', (store) => {
        database.run(
          'DELETE FROM stored_values INDEXED BY expiring WHERE expiresAt <= ? AND storage = ?',
          now,
          store.number,
        );
        store.count -= expired;
      });
    }
  }

  #has(store: number, key: string): boolean {
    return (
      this.catalogue.database.all('SELECT 1 FROM stored_values WHERE storage = ? AND key = ?', store, key)
        .length > 0
    );
  }

  #numberOf(id: string): number {
    this.expire();
    return this.catalogue.get(id, 'store').number;
  }
}
