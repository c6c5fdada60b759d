import { fstatSync } from 'node:fs';
import { DEFAULT_PORT } from '../../core/command-protocol.ts';
import { messageOf } from '../../core/errors.ts';
import { type Given, UsageError } from '../command.ts';
import { isOpenToOthers } from './private-folder.ts';
import type { Secret } from './secret.ts';

export function portOf({ option }: Given): number {
  const port = Number(option('port') ?? DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    throw new UsageError('--port takes a number from 1 to 65535.');
  return port;
}

export const addressAt = (port: number) => `http://localhost:${port}/`;

const STDOUT = 1;

function isReadByOthers(output: number): boolean {
  const stats = fstatSync(output);
  // This is how systemd names the socket of its journal.
  return stats.isFile() ? isOpenToOthers(stats) : process.env.JOURNAL_STREAM === `${stats.dev}:${stats.ino}`;
}

/** The link that connects a browser, to be written to this file descriptor. Where there can be none, the reason. */
export async function linkFor(
  secret: Secret,
  port: number,
  output = STDOUT,
): Promise<{ link: string; reason?: undefined } | { link?: undefined; reason: string }> {
  try {
    const link = `${addressAt(port)}#/connect/${await secret.newCode(port)}`;
    if (!isReadByOthers(output)) return { link };
    return {
      reason:
        'Others can read this output, so it has no link that connects a browser. Run `larder link` in a terminal.',
    };
  } catch (error) {
    return { reason: `No browser can connect. ${messageOf(error)}` };
  }
}
