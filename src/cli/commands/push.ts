import pg from 'pg';
import { LarderError, messageOf } from '../../core/errors.ts';
import { counted } from '../../core/wording.ts';
import { type Given, type Outcome, UsageError } from '../command.ts';
import { withLarder } from '../open-larder.ts';
import { type Pushed, push } from '../postgres/push.ts';

const CONNECT_TIMEOUT_MS = 20_000;

export async function run({ operands: [folder = ''], option, required, terminal }: Given): Promise<Outcome> {
  const address = required('to');
  if (!/^postgres(ql)?:\/\//i.test(address))
    throw new UsageError('--to takes an address that starts with postgres://.');
  // An unescaped `/`, `?` or `#` would end the password early, and the rest would be taken for a host or a database.
  if (/^[^/]+\/\/[^/?#@:]*:[^/?#@]*[/?#][^=]*@/.test(address))
    throw new UsageError('In --to, percent-encode any / ? or # in the password, or put it in $PGPASSWORD.');
  const pushed = await withLarder(folder, terminal, {}, async (larder) => {
    const collections = await larder.collections(option('collection'));
    const client = await connect(address);
    try {
      const all: Pushed[] = [];
      for (const collection of collections) {
        const onStep = (step: string) => terminal.progress(`${collection.name}: ${step}`);
        const pushing = push(client, larder, collection, { schema: option('schema'), onStep });
        all.push(
          await pushing.catch((error) => {
            throw error instanceof LarderError
              ? error
              : new LarderError(`${collection.name} was not pushed. PostgreSQL: ${messageOf(error)}.`);
          }),
        );
      }
      return all;
    } finally {
      await client.end();
    }
  });
  return { data: pushed, text: pushed.map(describe).join('\n') || 'The folder has no collection.' };
}

/** The address may hold a password, so no error repeats it. */
async function connect(connectionString: string): Promise<pg.Client> {
  try {
    const client = new pg.Client({
      connectionString,
      application_name: 'larder',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    // A lost connection also fails the current query, which reports it.
    client.on('error', () => {});
    await client.connect();
    return client;
  } catch (error) {
    const causes = error instanceof AggregateError ? error.errors : [error];
    throw new LarderError(`PostgreSQL could not be connected to: ${causes.map(messageOf).join('; ')}.`);
  }
}

function describe({ collection, items, history, skipped, merged }: Pushed): string {
  const deleted = items.deleted + history.deleted;
  const written = `wrote ${counted(items.written, 'item')} and ${counted(history.written, 'history row')}`;
  const isIdle = items.written + history.written + deleted === 0;
  return [
    `${collection}: ${isIdle ? 'nothing to change' : `${written}${deleted > 0 ? `, and deleted ${counted(deleted, 'row')}` : ''}`}.`,
    skipped.length > 0 && `The database has a newer copy of ${skipped.join(', ')}.`,
    merged.length > 0 &&
      `Another copy also feeds ${merged.join(', ')}, so each item went to whichever saw it last.`,
  ]
    .filter(Boolean)
    .join(' ');
}
