import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { listen } from './providers/loopback.ts';

export const COMMAND = fileURLToPath(new URL('../../.cli/larder.js', import.meta.url));

/**
 * `larder serve` on a free port and with a home of its own, with loopback servers at the given origins.
 * `link` connects a browser. `halt` and `start` restart the command, and `stop` also removes its home.
 */
export async function startServe(standIns = {}, { env = {}, imports = [] } = {}) {
  const placeholder = await listen(() => {});
  placeholder.stop();
  const { port } = new URL(placeholder.origin);
  const home = mkdtempSync(join(tmpdir(), 'larder-home-'));
  const preloads = [new URL('stand-ins.js', import.meta.url).href, ...imports].flatMap((one) => [
    '--import',
    one,
  ]);
  let child: ChildProcess;
  let exited: Promise<unknown>;
  const command = {
    url: `http://localhost:${port}/`,
    link: '',
    home,
    async start() {
      child = spawn(process.execPath, [...preloads, COMMAND, 'serve', '--port', port], {
        env: { LARDER_TEST_ORIGINS: JSON.stringify(standIns), LARDER_HOME: home, ...env },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      exited = once(child, 'exit');
      command.link = /http\S+/.exec(String(await once(child.stdout, 'data')))[0];
    },
    async halt() {
      child.kill();
      await exited;
    },
    async stop() {
      await command.halt();
      rmSync(home, { recursive: true, force: true });
    },
  };
  await command.start();
  return command;
}
