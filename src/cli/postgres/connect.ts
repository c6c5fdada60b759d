import pg from 'pg';
import { LarderError, messageOf } from '../../core/errors.ts';
import type { Server, Settings } from './settings.ts';
import { tlsOptionsFor, triesFor } from './tls.ts';
import { storedPassword } from './user-files.ts';

const STARTING_UP = '57P03';
const LOGIN_REFUSED = /^28/;
const NO_BINDING = 'channel_binding is require, and the server did not use it';

const IS_UNFIT = {
  'read-write': `SELECT current_setting('transaction_read_only')::boolean AS unfit`,
  primary: 'SELECT pg_is_in_recovery() AS unfit',
};

/** Tries each server in turn, with TLS and without as `sslmode` says. */
export async function connect(settings: Settings): Promise<pg.Client> {
  const failures = new Set<string>();
  for (const server of settings.servers) {
    let failure: unknown;
    for (const withTls of triesFor(settings, server)) {
      let isReached = false;
      try {
        return await logIn(settings, server, withTls, () => {
          isReached = true;
        });
      } catch (error) {
        failure = error;
        for (const cause of error instanceof AggregateError ? error.errors : [error])
          failures.add(messageOf(cause));
        // The other way can help only where the handshake or the login was refused.
        if (!isReached || (error instanceof pg.DatabaseError && !LOGIN_REFUSED.test(error.code ?? ''))) break;
      }
    }
    // A server that has answered is the one that was meant.
    if (failure instanceof pg.DatabaseError && failure.code !== STARTING_UP) break;
  }
  throw new LarderError(`PostgreSQL could not be connected to: ${[...failures].join('; ')}.`);
}

async function logIn(settings: Settings, server: Server, withTls: boolean, onReached: () => void) {
  const { user, dbname, channelBinding, target } = settings;
  const binding = { isOffered: false, isDone: false };
  const client = new pg.Client({
    host: server.host,
    port: server.port,
    user,
    database: dbname,
    options: settings.options,
    application_name: settings.application_name ?? 'larder',
    connectionTimeoutMillis: settings.timeoutMs,
    keepAlive: true,
    ssl: withTls && tlsOptionsFor(settings, server),
    sslnegotiation: (withTls && settings.sslnegotiation) || 'postgres',
    enableChannelBinding: withTls && channelBinding !== 'disable',
    password() {
      if (channelBinding === 'require' && !binding.isOffered) throw new LarderError(NO_BINDING);
      const password =
        settings.password ??
        storedPassword([server.name, String(server.port), dbname, user], settings.passfile);
      if (!password)
        throw new LarderError('it asks for a password. Set $PGPASSWORD, or add a line to ~/.pgpass');
      return password;
    },
  });
  // A lost connection also fails the current query, which reports it.
  client.on('error', () => {});
  client.connection
    .once('connect', onReached)
    .once('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      binding.isOffered = withTls && mechanisms.includes('SCRAM-SHA-256-PLUS');
    })
    .once('authenticationSASLFinal', () => {
      binding.isDone = binding.isOffered;
    });
  try {
    await client.connect();
    if (channelBinding === 'require' && !binding.isDone) throw new LarderError(NO_BINDING);
    if (target !== 'any' && (await client.query<{ unfit: boolean }>(IS_UNFIT[target])).rows[0]?.unfit)
      throw new LarderError(`${server.name} is not ${target}`);
    return client;
  } catch (error) {
    // The driver leaves the socket of a failed login open, which would keep the command from ending.
    client.connection.stream.destroy();
    throw error;
  }
}
