import { LarderError, messageOf } from '../../core/errors.ts';
import { counted } from '../../core/wording.ts';
import type { Given, Outcome } from '../command.ts';
import { withLarder } from '../open-larder.ts';
import { connect } from '../postgres/connect.ts';
import { type Pushed, push } from '../postgres/push.ts';
import { settingsOf } from '../postgres/settings.ts';

export async function run({ operands: [folder = ''], option, required, terminal }: Given): Promise<Outcome> {
  const settings = settingsOf(required('to'));
  const pushed = await withLarder(folder, terminal, { onlyReads: true }, async (larder) => {
    const collections = await larder.collections(option('collection'));
    const client = await connect(settings);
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

function describe({ collection, items, history, links, skipped, merged }: Pushed): string {
  const deleted = items.deleted + history.deleted + links.deleted;
  const rows = [counted(items.written, 'item'), counted(history.written, 'history row')];
  if (links.written > 0) rows.push(counted(links.written, 'link'));
  const written = `wrote ${new Intl.ListFormat('en-GB').format(rows)}`;
  const isIdle = items.written + history.written + links.written + deleted === 0;
  return [
    `${collection}: ${isIdle ? 'nothing to change' : `${written}${deleted > 0 ? `, and deleted ${counted(deleted, 'row')}` : ''}`}.`,
    skipped.length > 0 && `The database has a newer copy of ${skipped.join(', ')}.`,
    merged.length > 0 &&
      `Another copy also feeds ${merged.join(', ')}, so each item went to whichever saw it last.`,
  ]
    .filter(Boolean)
    .join(' ');
}
