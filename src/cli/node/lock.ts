import { existsSync, rmSync } from 'node:fs';
import { mkdir, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LarderError } from '../../core/errors.ts';

const HEARTBEAT_MS = 20_000;
/**
 * A lock that is not refreshed for this long is dead. This covers holders on other machines, and reused process ids.
 */
const STALE_AFTER_MS = 10 * 60_000;
const RETRY_MS = 200;

export const HOST = hostname().replace(/[^\w-]/g, '-');

/** The names of this process's own files. */
const ours = new Set<string>();

export interface Lock {
  /** Throws if another command has taken the lock for dead, as it does while this one is suspended. */
  check(): void;
  release(): void;
}

/**
 * Takes a folder's lock, or gives nothing if another has it and `onBusy` gives up.
 * Node has no lock that the system frees when a process dies. So each contender leaves a file of its own, and
 * holds the lock if it then finds no other live one. No file is ever taken over, so a dead holder causes no race.
 */
export async function lock(directory: string, onBusy: () => 'wait' | 'give up'): Promise<Lock | undefined> {
  await mkdir(directory, { recursive: true });
  const own = `${HOST}.${process.pid}.${crypto.randomUUID()}`;
  const path = join(directory, own);
  for (;;) {
    ours.add(own);
    await writeFile(path, '');
    const rivals = await liveRivals(directory, own);
    if (rivals.length === 0) break;
    await rm(path);
    ours.delete(own);
    if (rivals.some(({ holds }) => holds) && onBusy() === 'give up') return undefined;
    await sleep(RETRY_MS * Math.random());
  }
  await writeFile(path, 'held');
  const heartbeat = setInterval(
    () => utimes(path, new Date(), new Date()).catch(() => {}),
    HEARTBEAT_MS,
  ).unref();
  return {
    check() {
      if (!existsSync(path))
        throw new LarderError(
          'Another command took over the folder while this one was suspended, so this one stopped.',
        );
    },
    release() {
      clearInterval(heartbeat);
      ours.delete(own);
      rmSync(path, { force: true });
    },
  };
}

async function liveRivals(directory: string, own: string): Promise<{ holds: boolean }[]> {
  // The disk's own clock, which another machine's files are stamped by too.
  const now = (await stat(join(directory, own))).mtimeMs;
  const rivals = [];
  for (const name of await readdir(directory)) {
    const found = name !== own && (await stat(join(directory, name)).catch(() => undefined));
    if (!found) continue;
    const [host, pid] = name.split('.');
    const isDead =
      now - found.mtimeMs > STALE_AFTER_MS || (host === HOST && !ours.has(name) && !isRunning(Number(pid)));
    if (isDead) await rm(join(directory, name), { force: true });
    else rivals.push({ holds: found.size > 0 });
  }
  return rivals;
}

function isRunning(pid: number): boolean {
  try {
    // In a container, every run may have the same process id.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
