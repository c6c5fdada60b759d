import type { Databases } from './databases.ts';
import type { Files } from './files.ts';
import { memoryFiles } from './memory-files.ts';
import { opfsFiles } from './opfs-files.ts';
import { memoryDatabases, opfsDatabases } from './wasm-databases.ts';

const FOLDER = 'larder';
const RETRY_DELAYS_MS = [25, 50, 100, 200, 400, 800, 1600, 3200, 6400];

/** OPFS, or memory where the browser refuses it, as some private windows do. The caller holds the owner's lock. */
export async function openBrowserStorage(): Promise<{
  files: Files;
  databases: Databases;
  durable: boolean;
}> {
  const root = await navigator.storage?.getDirectory?.().catch(() => undefined);
  if (!root) return { files: memoryFiles(), databases: await memoryDatabases(), durable: false };
  const databases = await retrying(() => opfsDatabases(`/${FOLDER}/sqlite`));
  return {
    files: opfsFiles(await root.getDirectoryHandle(FOLDER, { create: true })),
    databases,
    durable: true,
  };
}

/** A closing worker gives up its lock a moment before its file handles, and nothing signals the latter. */
async function retrying<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return attempt();
}
