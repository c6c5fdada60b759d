/** A real PostgreSQL server in a temporary folder. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const run = promisify(execFile);

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
const NOBODY = 65534;

const programs = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((version) => join(DEBIAN, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((folder) => existsSync(join(folder, 'postgres')));

export const hasPostgres = programs !== undefined;

if (!hasPostgres) {
  if (process.env.LARDER_REQUIRE_POSTGRES) throw new Error('No PostgreSQL server is installed.');
  process.stderr.write('No PostgreSQL server is installed, so the tests of larder push are skipped.\n');
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function database(url: string) {
  async function query(sql: string, values?: unknown[]) {
    const client = new pg.Client(url);
    await client.connect();
    try {
      return (await client.query(sql, values)).rows;
    } finally {
      await client.end();
    }
  }
  return { url, query };
}

/** Each is signed by itself: NAME.crt and NAME.key. */
const CERTIFICATES = { server: 'localhost', client: 'certified', stranger: 'stranger' };

export const psql = (address: string, sql: string, env: Record<string, string>) =>
  run(join(programs, 'psql'), ['-XAtw', '-d', address, '-c', sql], { env });

/** With `access`, the lines of a pg_hba.conf, it also has TLS, and a socket in its folder. */
export async function startPostgres({ fsync = 'off', access = undefined as string[] | undefined } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'larder-postgres-'));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(folder, user.uid, user.gid);
  const call = (program: string, ...options: string[]) =>
    run(join(programs, program), ['-D', 'data', ...options], { cwd: folder, ...user });

  await call('initdb', '--username=larder', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync');
  const port = await freePort();
  let settings = `-h 127.0.0.1 -p ${port} -c unix_socket_directories=${access ? folder : ''} -c fsync=${fsync}`;
  if (access) {
    for (const [file, name] of Object.entries(CERTIFICATES)) {
      const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=${name} -keyout ${file}.key -out ${file}.crt`;
      await run('openssl', request.split(' '), { cwd: folder, ...user });
    }
    await writeFile(join(folder, 'data', 'pg_hba.conf'), access.join('\n'));
    settings +=
      ' -c ssl=on -c ssl_cert_file=../server.crt -c ssl_key_file=../server.key -c ssl_ca_file=../client.crt';
  }
  await call('pg_ctl', 'start', '--wait', '--log=log', '-o', settings);

  const named = (name: string) => database(`postgres://larder@127.0.0.1:${port}/${name}`);
  const first = named('postgres');
  let made = 0;
  return {
    ...first,
    folder,
    port,
    async newDatabase() {
      const name = `test_${++made}`;
      await first.query(`CREATE DATABASE ${name}`);
      return named(name);
    },
    async stop() {
      await call('pg_ctl', 'stop', '--wait', '--mode=immediate');
      await rm(folder, { recursive: true });
    },
  };
}
