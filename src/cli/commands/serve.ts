import { join } from 'node:path';
import { DEFAULT_PORT } from '../../core/command-protocol.ts';
import { LarderError } from '../../core/errors.ts';
import { BUILT_APP } from '../built-app.ts';
import type { Given, Outcome } from '../command.ts';
import { SIGNALS } from '../node/interruption.ts';
import { commandNetwork } from '../node/network.ts';
import { openPairing } from '../pairing/pairing.ts';
import { pairingFolders } from '../server/home.ts';
import { addressAt, linkFor, portOf } from '../server/link.ts';
import { pageRoutes } from '../server/pages.ts';
import { PrivateFolder } from '../server/private-folder.ts';
import { commandRoutes, type Routes } from '../server/routes.ts';
import { Secret } from '../server/secret.ts';
import { listenOnLoopback, site } from '../server/serve.ts';

export async function run(given: Given): Promise<Outcome> {
  const port = portOf(given);
  const address = addressAt(port);
  const secret = new Secret(new PrivateFolder());
  const { settings, data } = pairingFolders(port);
  const warn = (text: string) => given.terminal.warn(text);
  const home = new PrivateFolder(settings, (file) =>
    warn(
      `${file} was open to other users, and is now closed to them. Replace any key and webhook that it holds.`,
    ),
  );
  const folders = { chosen: given.option('folder'), usual: join(data, 'folder') };
  const pairing = await openPairing(home, folders, warn);
  const routes: Routes = { ...pageRoutes(commandNetwork), ...pairing.routes };

  await listenOnLoopback(site(BUILT_APP, commandRoutes(secret, routes)), port).catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    const linkCommand = port === DEFAULT_PORT ? 'larder link' : `larder link --port ${port}`;
    // No link here: errors are logged where others read them, and the port's holder may be a stranger.
    throw new LarderError(
      `Port ${port} is in use. If Larder is already running, open ${address}, or run \`${linkCommand}\` ` +
        'to connect a browser.\nOtherwise stop the other program: ' +
        'your data belongs to this port, and on another one Larder starts empty.',
    );
  });

  await pairing.start();
  for (const signal of SIGNALS) process.on(signal, () => pairing.stop().finally(() => process.exit()));

  const { link, reason } = await linkFor(secret, port);
  const advice = reason ?? 'Open this link once, so that the command can fetch pages for that browser.';
  return {
    data: { address, link: link ?? null },
    text: `Larder is at ${link ?? address}\n${advice}\nYour data stays on this machine. Press Ctrl+C to stop.`,
  };
}
