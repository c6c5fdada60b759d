import { LarderError } from '../../core/errors.ts';
import { BUILT_APP } from '../built-app.ts';
import type { Given, Outcome } from '../command.ts';
import { SIGNALS } from '../node/interruption.ts';
import { commandNetwork } from '../node/network.ts';
import { openPairing } from '../pairing/pairing.ts';
import { addressAt, linkFor, portOf, STDERR, STDOUT } from '../server/link.ts';
import { pageRoutes } from '../server/pages.ts';
import { PrivateFolder } from '../server/private-folder.ts';
import { commandRoutes, type Routes } from '../server/routes.ts';
import { Secret } from '../server/secret.ts';
import { listenOnLoopback, site } from '../server/serve.ts';

export async function run(given: Given): Promise<Outcome> {
  const port = portOf(given);
  const address = addressAt(port);
  const settings = new PrivateFolder();
  const secret = new Secret(settings);
  const pairing = await openPairing(settings, given.option('folder'), (text) => given.terminal.warn(text));
  const routes: Routes = { ...pageRoutes(commandNetwork), ...pairing.routes };

  await listenOnLoopback(site(BUILT_APP, commandRoutes(secret, routes)), port).catch(async (error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    const { link = address } = await linkFor(secret, port, given.flag('json') ? [STDOUT, STDERR] : [STDERR]);
    throw new LarderError(
      `Port ${port} is in use. If Larder is already running, open ${link}\nOtherwise stop the other program: ` +
        'your data belongs to this port, and on another one Larder starts empty.',
    );
  });

  await pairing.start();
  for (const signal of SIGNALS) process.on(signal, () => pairing.stop().finally(() => process.exit()));

  const { link, reason } = await linkFor(secret, port, [STDOUT]);
  const advice = reason ?? 'Open this link once, so that the command can fetch pages for that browser.';
  return {
    data: { address, link: link ?? null },
    text: `Larder is at ${link ?? address}\n${advice}\nYour data stays on this machine. Press Ctrl+C to stop.`,
  };
}
