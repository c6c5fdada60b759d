import { BUILT_APP } from '../built-app.ts';
import { type Given, type Outcome, UsageError } from '../command.ts';
import { DEFAULT_PORT } from '../port.ts';
import { serve } from '../serve.ts';

export async function run({ option }: Given): Promise<Outcome> {
  const port = Number(option('port') ?? DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    throw new UsageError('--port takes a number from 1 to 65535.');
  const address = await serve(BUILT_APP, port);
  return {
    data: { address },
    text: `Larder is at ${address}\nYour data stays in the browser. Press Ctrl+C to stop.`,
  };
}
