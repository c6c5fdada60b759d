import type { FolderListing } from '../../core/pairing-protocol.ts';
import type { Folder } from '../../store/api/pairing.ts';
import type { CommandClient } from '../command/client.ts';

type Entry = FolderListing[string][string];

/** Each sync reads the manifest and the whole journal. The other files are read once. */
const isReadOften = (path: string) => !/^(raw|storages)\//.test(path);

function split(path: string): [folder: string, name: string] {
  const slash = path.indexOf('/');
  return [path.slice(0, Math.max(0, slash)), path.slice(slash + 1)];
}

/** The command's larder folder. It asks for a listing, or for a file, only if that has changed. */
export class CommandFolder implements Folder {
  #stamp = '';
  #listing: FolderListing | undefined;
  readonly #copies = new Map<string, { version: string; content: Blob }>();

  constructor(private readonly client: CommandClient) {}

  noteStamp(stamp: string): void {
    if (stamp !== this.#stamp) this.#listing = undefined;
    this.#stamp = stamp;
  }

  async list(folder: string): Promise<string[]> {
    return Object.keys(await this.#filesIn(folder));
  }

  async size(path: string): Promise<number | undefined> {
    return (await this.#entryOf(path))?.[0];
  }

  async read(path: string): Promise<Blob | undefined> {
    const entry = await this.#entryOf(path);
    if (!entry) return undefined;
    const copy = this.#copies.get(path);
    if (copy?.version === String(entry)) return copy.content;
    const content = await this.client.blob('GET file', { query: { path } });
    // A journal that has grown since it was listed may name raw files that the listing lacks.
    if (content.size !== entry[0]) this.#listing = undefined;
    else this.#keep(path, entry, content);
    return content;
  }

  async write(path: string, content: Blob): Promise<void> {
    const entry = await this.client.json<Entry>('PUT file', { query: { path }, body: content });
    const [folder, name] = split(path);
    (await this.#filesIn(folder))[name] = entry;
    this.#keep(path, entry, content);
  }

  async remove(path: string): Promise<void> {
    await this.client.json('DELETE file', { query: { path } });
    const [folder, name] = split(path);
    delete (await this.#filesIn(folder))[name];
  }

  #keep(path: string, entry: Entry, content: Blob): void {
    if (isReadOften(path)) this.#copies.set(path, { version: String(entry), content });
  }

  async #entryOf(path: string): Promise<Entry | undefined> {
    const [folder, name] = split(path);
    return (await this.#filesIn(folder))[name];
  }

  async #filesIn(folder: string): Promise<FolderListing[string]> {
    this.#listing ??= await this.client.json<FolderListing>('GET folder');
    return this.#listing[folder] ?? {};
  }
}
