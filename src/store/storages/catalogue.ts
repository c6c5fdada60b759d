import { LarderError } from '../../core/errors.ts';
import {
  checkName,
  DEFAULT_STORAGE,
  KIND_NAMES,
  type StorageChoice,
  type StorageInfo,
  type StorageKind,
  type StorageScope,
} from '../../core/storages/storage.ts';
import { atomically, type Database } from '../platform/databases.ts';

export interface Storage extends StorageInfo {
  number: number;
  lastPlace: number;
  origin: string | null;
}

const CONTENTS: Record<StorageKind, string> = {
  dataset: 'records',
  store: 'stored_values',
  queue: 'requests',
};

/** Not one of Larder's own, and not one that is still being imported. */
const isScripts = ({ scope }: Storage) => scope === 'named' || scope === 'run';

/** Which storages there are, and the one way to change what they hold. */
export class Catalogue {
  constructor(
    readonly database: Database,
    private readonly onChange: (storage: Storage) => void,
  ) {}

  list(...scopes: StorageScope[]): Storage[] {
    return this.database
      .all<Storage>('SELECT * FROM storages ORDER BY name')
      .filter(({ scope }) => scopes.includes(scope));
  }

  /** A default or aliased storage is left out while it is empty, since every script opens some. */
  listBackedUp(): Storage[] {
    return this.list('named', 'run').filter(({ scope, count }) => scope === 'named' || count > 0);
  }

  find(id: string): Storage | undefined {
    return this.database.all<Storage>('SELECT * FROM storages WHERE id = ?', id)[0];
  }

  get(id: string, kind?: StorageKind): Storage {
    const storage = this.find(id);
    if (storage && storage.kind === (kind ?? storage.kind)) return storage;
    throw new LarderError(
      `There is no ${kind ? KIND_NAMES[kind] : 'storage'} with the id ${id}. It may have been dropped.`,
    );
  }

  /** Names are compared without case, as they are by the file systems that they are exported to. */
  named(kind: StorageKind, name: string, scopes: StorageScope[] = ['named', 'run']): Storage | undefined {
    return this.list(...scopes).find(
      (one) => one.kind === kind && one.name.toLowerCase() === name.toLowerCase(),
    );
  }

  open(kind: StorageKind, choice: StorageChoice): Storage {
    if (typeof choice === 'string')
      return this.open(kind, this.find(choice) ? { id: choice } : { name: choice });
    const given = Object.entries(choice ?? {}).filter(([, value]) => value !== undefined && value !== null);
    const [[by, name] = ['alias', DEFAULT_STORAGE]] = given;
    if (given.length > 1 || !['id', 'name', 'alias'].includes(by))
      throw new LarderError('Open a storage by one of id, name and alias, or by none for the default.');
    if (by === 'id') return this.get(String(name), kind);
    checkName(name);
    const scope = by === 'alias' || name.toLowerCase() === DEFAULT_STORAGE ? 'run' : 'named';
    const found = this.named(kind, name) ?? this.create({ kind, scope, name });
    if (found.scope === scope) return found;
    throw new LarderError(
      `"${name}" is already the ${scope === 'run' ? 'name' : 'alias'} of a ${KIND_NAMES[kind]}.`,
    );
  }

  /** One of Larder's own, which no script's name can clash with. */
  openOwn(kind: StorageKind, name: string): Storage {
    return this.named(kind, name, ['app']) ?? this.create({ kind, scope: 'app', name });
  }

  create(
    storage: Pick<Storage, 'kind' | 'scope' | 'name'> & Partial<Pick<Storage, 'id' | 'createdAt'>>,
  ): Storage {
    const { id = crypto.randomUUID(), kind, scope, name, createdAt = Date.now() } = storage;
    const sql =
      'INSERT INTO storages (id, kind, scope, name, createdAt, modifiedAt) VALUES (?, ?, ?, ?, ?, ?)';
    this.database.run(sql, id, kind, scope, name, createdAt, createdAt);
    const created = this.get(id);
    this.onChange(created);
    return created;
  }

  /** Runs `work` as one transaction, and saves what it does to the storage's row. */
  change<Result>(id: string, kind: StorageKind | undefined, work: (storage: Storage) => Result): Result {
    const storage = this.get(id, kind);
    const result = atomically(this.database, () => {
      const outcome = work(storage);
      // `modifiedAt` names the storage's copy in a backup folder, so it must differ after every change.
      storage.modifiedAt = Math.max(Date.now(), storage.modifiedAt + 0.001);
      const { scope, name, count, handled, lastPlace, origin, modifiedAt, number } = storage;
      this.database.run(
        'UPDATE storages SET (scope, name, count, handled, lastPlace, origin, modifiedAt) = (?, ?, ?, ?, ?, ?, ?) WHERE number = ?',
        ...[scope, name, count, handled, lastPlace, origin, modifiedAt, number],
      );
      return outcome;
    });
    this.onChange(storage);
    return result;
  }

  purge(id: string): void {
    this.change(id, undefined, (storage) => this.#empty(storage));
  }

  drop(id: string): void {
    if (!this.find(id)) return;
    this.change(id, undefined, (storage) => {
      this.#empty(storage);
      this.database.run('DELETE FROM storages WHERE id = ?', id);
      const what = `The ${KIND_NAMES[storage.kind]} ${storage.name}`;
      if (isScripts(storage))
        this.database.run('REPLACE INTO dropped VALUES (?, ?, ?)', id, what, Date.now());
    });
  }

  dropOf(id: string): { what: string; droppedAt: number } | undefined {
    return this.database.all<{ what: string; droppedAt: number }>(
      'SELECT what, droppedAt FROM dropped WHERE id = ?',
      id,
    )[0];
  }

  /** The backup folder's copy is then taken for a storage that is new here. */
  forgetDrop(id: string): void {
    this.database.run('DELETE FROM dropped WHERE id = ?', id);
  }

  /**
   * Creates and fills a hidden storage, and names it once it is complete. A name that is taken gets a number. A
   * default or aliased storage stays one, unless that here has been used.
   */
  async importStorage(
    storage: Pick<Storage, 'kind' | 'name'> &
      Partial<Pick<Storage, 'id' | 'createdAt' | 'origin'>> & { isOfRun?: boolean },
    fill: (id: string) => Promise<void>,
  ): Promise<Storage> {
    const { id, kind } = this.create({ ...storage, scope: 'incoming' });
    try {
      await fill(id);
    } catch (error) {
      this.drop(id);
      throw error;
    }
    let { name } = storage;
    const namesake = this.named(kind, name);
    if (
      storage.isOfRun &&
      (!namesake || (namesake.scope === 'run' && namesake.modifiedAt === namesake.createdAt))
    ) {
      if (namesake) this.drop(namesake.id);
      return this.change(id, kind, (row) => Object.assign(row, { scope: 'run' }));
    }
    for (let number = 2; this.named(kind, name) || name === DEFAULT_STORAGE; number++)
      name = `${storage.name}-${number}`;
    return this.change(id, kind, (row) =>
      Object.assign(row, { scope: 'named', name, origin: storage.origin ?? row.origin }),
    );
  }

  #empty(storage: Storage): void {
    this.database.run(`DELETE FROM ${CONTENTS[storage.kind]} WHERE storage = ?`, storage.number);
    Object.assign(storage, { count: 0, handled: 0, origin: null });
  }
}
