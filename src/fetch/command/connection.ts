import { type CommandStatus, NO_SECRET } from '../../core/command-protocol.ts';
import { LarderError } from '../../core/errors.ts';
import type { FetchingStore } from '../../store/api/fetching.ts';
import { CommandClient, CommandRefusedError } from './client.ts';

/** Connecting this browser to the command that serves it. The secret is never handed to the page. */
export function connectionCalls(
  { settings, announceChange }: Pick<FetchingStore, 'settings' | 'announceChange'>,
  appUrl: string,
) {
  const client = new CommandClient(settings, appUrl);

  async function status(): Promise<CommandStatus> {
    if (!(await client.isServing())) return { state: (await client.hasSecret()) ? 'not running' : 'none' };
    try {
      await client.json('GET status');
      return { state: 'connected' };
    } catch (error) {
      if (!(error instanceof CommandRefusedError)) return { state: 'not running' };
      return { state: 'not connected', ...(error.status === NO_SECRET && { problem: error.message }) };
    }
  }

  return {
    status,

    /** A browser that is connected trades the code too, so that its history holds none that still works. */
    async connect(code: string): Promise<void> {
      try {
        if (!/^[\w-]+$/.test(code)) throw new LarderError('This link is not whole.');
        const { secret } = await client.json<{ secret: string }>('POST connect', { code });
        await settings.update('commandSecret', () => secret);
        announceChange();
      } catch (error) {
        if ((await status()).state !== 'connected') throw error;
      }
    },
  };
}

export type ConnectionCalls = ReturnType<typeof connectionCalls>;
