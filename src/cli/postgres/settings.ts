/** A connection's settings: those of the address, then of its service, then of the environment, as in libpq. */
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../command.ts';
import { mayHoldSecret } from '../secrets.ts';
import { type Keywords, keywordsIn } from './address.ts';
import { serviceNamed } from './user-files.ts';

const VARIABLES = {
  host: 'PGHOST',
  hostaddr: 'PGHOSTADDR',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  service: 'PGSERVICE',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  target_session_attrs: 'PGTARGETSESSIONATTRS',
  channel_binding: 'PGCHANNELBINDING',
  gssencmode: 'PGGSSENCMODE',
  sslmode: 'PGSSLMODE',
  sslnegotiation: 'PGSSLNEGOTIATION',
  sslrootcert: 'PGSSLROOTCERT',
  sslcrl: 'PGSSLCRL',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: '',
  ssl_min_protocol_version: 'PGSSLMINPROTOCOLVERSION',
  ssl_max_protocol_version: 'PGSSLMAXPROTOCOLVERSION',
};

/** These bear neither on where the rows go nor on who can read them. Any other keyword is refused. */
const IGNORED =
  /^(?:keepalives\w*|tcp_user_timeout|client_encoding|fallback_application_name|sslcompression|sslsni|load_balance_hosts|krbsrvname|gsslib)$/;

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
const TLS_VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'] as const;
const SOCKET_FOLDERS = ['/var/run/postgresql', '/tmp'];
const DEFAULT_PORT = '5432';
const DEFAULT_TIMEOUT_SECONDS = '20';

type Keyword = keyof typeof VARIABLES;
type Given = Partial<Record<Keyword, string>>;

export interface Server {
  /** What the certificate and the password file call it. */
  name: string;
  /** What to connect to: a name, an IP address, or the folder of a socket. */
  host: string;
  port: number;
}

export type Settings = ReturnType<typeof settingsOf>;

export function settingsOf(address: string, env = process.env) {
  const given = gather(keywordsIn(address), env);
  function choice<const Value extends string>(keyword: Keyword, values: readonly Value[]): Value | undefined {
    const value = values.find((one) => one === given[keyword]);
    if (given[keyword] && !value) throw new UsageError(`${keyword} takes ${values.join(', ')}.`);
    return value;
  }
  choice('gssencmode', ['disable', 'prefer']);
  const trustsSystem = given.sslrootcert === 'system';
  const sslmode = choice('sslmode', SSL_MODES) ?? (trustsSystem ? 'verify-full' : 'prefer');
  if (trustsSystem && sslmode !== 'verify-full')
    throw new UsageError('sslrootcert=system needs sslmode=verify-full.');
  const sslnegotiation = choice('sslnegotiation', ['postgres', 'direct']);
  if (sslnegotiation === 'direct' && SSL_MODES.indexOf(sslmode) < SSL_MODES.indexOf('require'))
    throw new UsageError('sslnegotiation=direct needs sslmode=require, verify-ca or verify-full.');
  const seconds = Number(given.connect_timeout ?? DEFAULT_TIMEOUT_SECONDS);
  if (!Number.isInteger(seconds)) throw new UsageError('connect_timeout takes a number of seconds.');
  const user = given.user ?? userInfo().username;
  return {
    ...given,
    user,
    dbname: given.dbname ?? user,
    servers: serversOf(given),
    timeoutMs: 1000 * Math.max(0, seconds),
    sslmode,
    sslnegotiation,
    minTls: choice('ssl_min_protocol_version', TLS_VERSIONS),
    maxTls: choice('ssl_max_protocol_version', TLS_VERSIONS),
    channelBinding: choice('channel_binding', ['disable', 'prefer', 'require']) ?? 'prefer',
    // A push writes, so libpq's other values could only choose a server that refuses it.
    target: choice('target_session_attrs', ['any', 'read-write', 'primary']) ?? 'any',
  };
}

function gather(typed: Keywords, env: NodeJS.ProcessEnv): Given {
  const service = typed.service ?? env.PGSERVICE;
  const stated = { ...(service && serviceNamed(service, env)), ...typed };
  for (const [keyword, value] of Object.entries(stated)) {
    // After a password, what looks like a keyword may be the rest of it.
    if (!Object.hasOwn(VARIABLES, keyword) && !IGNORED.test(keyword))
      throw new UsageError(
        `In --to, Larder does not know ${followsPassword(typed, keyword) || !/^\w+$/.test(keyword) ? 'one of the settings' : `the setting "${keyword}"`}.`,
      );
    // The server and the system repeat such values in their errors.
    if (!/password$/.test(keyword) && mayHoldSecret(value))
      throw new UsageError(
        `In --to, ${keyword} holds a password or another address. Check the sign before it.`,
      );
  }
  return Object.fromEntries(
    Object.entries(VARIABLES).map(([keyword, variable]) => [
      keyword,
      (stated[keyword] ?? env[variable]) || undefined,
    ]),
  );
}

const followsPassword = (typed: Keywords, keyword: string) =>
  /password$/.test(Object.keys(typed)[Object.keys(typed).indexOf(keyword) - 1] ?? '');

function serversOf(given: Given): Server[] {
  const [names = [], addresses = [], ports = []] = [given.host, given.hostaddr, given.port].map(
    (list) => list?.split(',') ?? [],
  );
  const count = Math.max(1, names.length, addresses.length);
  if ([names, addresses, ports.length > 1 ? ports : []].some(({ length }) => length > 0 && length !== count))
    throw new UsageError('In --to, the lists of hosts and ports differ in length.');
  return Array.from({ length: count }, (_, index) => {
    const port = Number(ports[ports.length > 1 ? index : 0] || DEFAULT_PORT);
    if (!Number.isInteger(port) || port < 1 || port > 65535)
      throw new UsageError('In --to, a port is not a number from 1 to 65535.');
    const host = addresses[index] || names[index] || defaultHost(port);
    const name = names[index] || host;
    return { host, port, name: SOCKET_FOLDERS.includes(name) ? 'localhost' : name };
  });
}

/** Each build of libpq has its own folder for the socket. */
const defaultHost = (port: number) =>
  SOCKET_FOLDERS.find((folder) => existsSync(join(folder, `.s.PGSQL.${port}`))) ?? 'localhost';
