import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { hasPostgres, psql, startPostgres } from '../../../e2e/support/postgres.ts';
import { jsonl, scrape } from '../../../e2e/support/records.ts';
import { larder, testFolder } from '../testing/in-process.ts';
import { connect } from './connect.ts';
import { settingsOf } from './settings.ts';

const PASSWORD = "s3 'c/r:t";
const HOW = `SELECT CASE WHEN ssl THEN 'tls' WHEN inet_client_addr() IS NULL THEN 'socket' ELSE 'plain' END AS how
  FROM pg_stat_ssl WHERE pid = pg_backend_pid()`;

describe.skipIf(!hasPostgres)('an address means what it means to psql', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    const access = [
      'local all all trust',
      'host all larder all trust',
      'hostssl all tls_only all trust',
      'hostnossl all plain_only all trust',
      'hostssl all certified all cert',
      'host all guarded all scram-sha-256',
    ];
    server = await startPostgres({ access });
    await server.query(`CREATE USER tls_only; CREATE USER plain_only; CREATE USER certified;
      CREATE USER guarded PASSWORD $$${PASSWORD}$$`);
    // libpq wants a key that is its user's own.
    await writeFile(join(server.folder, 'own.key'), await readFile(join(server.folder, 'client.key')), {
      mode: 0o600,
    });
  });
  afterAll(() => server.stop());
  afterEach(() => vi.unstubAllEnvs());

  const filled = (text) => text.replaceAll(/(?<!PG)PORT/g, server.port).replaceAll('DIR', server.folder);

  /** How Larder and psql are connected, in a home folder of their own. */
  async function both(address, variables = {}, prepare = async (_home) => {}) {
    const { root: HOME } = await testFolder();
    await prepare(HOME);
    vi.stubEnv('HOME', HOME);
    const env = { ...JSON.parse(filled(JSON.stringify(variables))), HOME };
    async function own() {
      const client = await connect(settingsOf(filled(address), env));
      return (await client.query(HOW).finally(() => client.end())).rows[0].how;
    }
    const theirs = psql(filled(address), HOW, env).then(({ stdout }) => stdout.trim());
    return Promise.all([own(), theirs].map((how) => how.catch(() => 'refused')));
  }

  const url = (query = '', user = 'larder', host = 'localhost') =>
    `postgres://${user}@${host}:PORT/postgres?${query}`;
  const GUARDED = `guarded:${encodeURIComponent(PASSWORD)}`;

  test.each([
    ['tls', url()],
    ['plain', url('sslmode=disable')],
    ['plain', url('sslmode=allow')],
    ['tls', url('sslmode=allow', 'tls_only')],
    ['plain', url('', 'plain_only')],
    ['refused', url('sslmode=disable', 'tls_only')],
    ['refused', url('sslmode=require', 'plain_only')],
    ['refused', url('ssl=true', 'plain_only')],
    ['tls', url('sslmode=require')],
    ['refused', url('sslmode=require&sslrootcert=DIR/stranger.crt')],
    ['plain', url('sslrootcert=DIR/stranger.crt')],
    ['refused', url('sslmode=verify-ca')],
    ['tls', url('sslmode=verify-ca&sslrootcert=DIR/server.crt', 'larder', '127.0.0.1')],
    ['refused', url('sslmode=verify-ca&sslrootcert=DIR/stranger.crt')],
    ['refused', url('sslmode=verify-full')],
    ['tls', url('sslmode=verify-full&sslrootcert=DIR/server.crt')],
    ['refused', url('sslmode=verify-full&sslrootcert=DIR/server.crt', 'larder', '127.0.0.1')],
    ['tls', url('sslmode=verify-full&sslrootcert=DIR/server.crt&hostaddr=127.0.0.1')],
    ['refused', url('sslmode=verify-full&sslrootcert=DIR/absent.crt')],
    ['refused', url('sslmode=requir')],
    ['refused', url('ssl_mode=require')],
    ['refused', url('', 'certified')],
    ['tls', url('sslcert=DIR/client.crt&sslkey=DIR/own.key', 'certified')],
    ['plain', url(), { PGSSLMODE: 'disable' }],
    ['tls', url('sslmode=require'), { PGSSLMODE: 'disable' }],
    ['tls', url(), { PGSSLMODE: 'verify-full', PGSSLROOTCERT: 'DIR/server.crt' }],
    ['tls', url('', GUARDED)],
    ['tls', url('', 'guarded'), { PGPASSWORD: PASSWORD }],
    ['refused', url('', 'guarded')],
    ['refused', url('', 'guarded:wrong')],
    ['tls', url('channel_binding=require', GUARDED)],
    ['refused', url('channel_binding=require&sslmode=disable', GUARDED)],
    ['refused', url('channel_binding=require')],
    ['socket', 'postgresql:///postgres?host=DIR&port=PORT&user=larder&sslmode=require'],
    ['socket', 'postgres://', { PGHOST: 'DIR', PGPORT: 'PORT', PGUSER: 'larder', PGDATABASE: 'postgres' }],
    ['tls', 'host=DIR/absent,localhost port=PORT user=larder dbname=postgres'],
    ['tls', String.raw`host = localhost port=PORT dbname='postgres' user=guarded password='s3 \'c/r:t'`],
    ['tls', url('target_session_attrs=read-write')],
    ['refused', url('target_session_attrs=read-write&options=-c%20default_transaction_read_only%3Don')],
  ])('%s for %s %j', async (how, address, variables = {}) => {
    expect(await both(address, variables)).toEqual([how, how]);
  });

  test("the home folder's root certificate, passwords and services are used", async () => {
    const prepare = async (home) => {
      await mkdir(join(home, '.postgresql'));
      await copyFile(join(server.folder, 'server.crt'), join(home, '.postgresql/root.crt'));
      const passwords = `other:*:*:*:wrong\nlocalhost:*:postgres:guarded:${PASSWORD.replace(':', '\\:')}\n`;
      await writeFile(join(home, '.pgpass'), passwords, { mode: 0o600 });
      const services =
        '[prices]\nhost=localhost\nport=PORT\nuser=guarded\ndbname=postgres\n[other]\nuser=nobody\n';
      await writeFile(join(home, '.pg_service.conf'), filled(services));
    };
    expect(await both('service=prices sslmode=verify-full', {}, prepare)).toEqual(['tls', 'tls']);
  });

  test('a push goes over TLS to a server with a private certificate', async () => {
    const { folder, save } = await testFolder();
    await larder('import', folder, await save('a.jsonl', jsonl(scrape(1))), '--collection', 'kettles');
    await server.query('CREATE SCHEMA prices AUTHORIZATION tls_only');
    const to = filled(url('sslmode=require', 'tls_only'));
    expect(await larder('push', folder, '--to', to, '--schema', 'prices')).toMatchObject({ status: 0 });
    expect(await server.query('TABLE prices.items')).toHaveLength(5);
  });
});

test('the hosts of a URL may be several, IPv6 addresses or sockets', () => {
  expect(settingsOf('postgres://me:p@ss@[::1]:6000,%2Frun%2Fpg,db.example/a%20b', {})).toMatchObject({
    user: 'me',
    password: 'p@ss',
    dbname: 'a b',
    servers: [
      { host: '::1', port: 6000 },
      { host: '/run/pg', port: 5432 },
      { host: 'db.example', port: 5432 },
    ],
  });
});

test.each([
  'postgres://me:hunter2/db',
  'postgres://me:a@b/hunter2@db.example/prices',
  'postgres://me:hunter2%@db.example/prices',
  'postgres://db.example/prices&password=hunter2',
  'postgres://db.example/prices?hunter2',
  'postgres://db.example/prices?password=a&hunter2=b',
  'postgres://db.example/prices?sslmode=require?password=hunter2',
  'host=db.example;password=hunter2',
  'password=my hunter2',
  "password='hunter2",
  'https://hooks.example/a?hunter2=b',
])('%s is refused, and not repeated', (address) => {
  expect(() => settingsOf(address, {})).toThrow(/^(?!.*hunter2).*--to/);
});
