/** The files in which libpq's users keep passwords, services and certificates. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LarderError } from '../../core/errors.ts';
import { UsageError } from '../command.ts';
import type { Keywords } from './address.ts';

const IS_WINDOWS = process.platform === 'win32';
const PASSWORD_LINE = new RegExp(`^${Array(5).fill(String.raw`((?:[^:\\]|\\.)*)`).join(':')}`);

const usualPath = (unix: string, windows: string) =>
  IS_WINDOWS ? join(process.env.APPDATA ?? '', 'postgresql', windows) : join(homedir(), unix);

const linesOf = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8').split(/\r?\n/) : []);

/** The file that a setting names, or else the usual one. To libpq, one that is not there is no error. */
export function tlsFile(path: string | undefined, usualName: string): Buffer | undefined {
  const chosen = path ?? usualPath(join('.postgresql', usualName), usualName);
  return existsSync(chosen) ? readFileSync(chosen) : undefined;
}

/** `wanted` is the host, the port, the database and the user. The driver's own reader warns on every use. */
export function storedPassword(
  wanted: string[],
  path = usualPath('.pgpass', 'pgpass.conf'),
): string | undefined {
  if (!IS_WINDOWS && existsSync(path) && statSync(path).mode & 0o077)
    throw new LarderError(`${path} is not used, since others can read it. Give it the mode 0600`);
  const plain = (field = '') => field.replace(/\\(.)/g, '$1');
  const line = linesOf(path)
    .map((text) => PASSWORD_LINE.exec(text)?.slice(1) ?? [])
    .find((fields) => wanted.every((value, at) => fields[at] === '*' || plain(fields[at]) === value));
  return line && plain(line[4]);
}

export function serviceNamed(name: string, env: NodeJS.ProcessEnv): Keywords {
  const own = env.PGSERVICEFILE || usualPath('.pg_service.conf', '.pg_service.conf');
  const paths = [own, ...(env.PGSYSCONFDIR ? [join(env.PGSYSCONFDIR, 'pg_service.conf')] : [])];
  const lines = paths.flatMap(linesOf).map((line) => line.trim());
  const start = lines.indexOf(`[${name}]`);
  if (start < 0) throw new UsageError(`The service is not in ${paths.join(' or ')}.`);
  const end = lines.findIndex((line, at) => at > start && line.startsWith('['));
  const pairs = lines.slice(start, end < 0 ? undefined : end).map((line) => /^(\w+)=(.*)$/.exec(line));
  return Object.fromEntries(pairs.flatMap((pair) => (pair ? [pair.slice(1)] : [])));
}
