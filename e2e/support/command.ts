import { type ChildProcess, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../.cli/larder.js', import.meta.url));

/** Below the ports that the system hands out, so that no other server is given the command's while it restarts. */
const PORTS = [20_000, 32_000] as const;
const TRIES = 5;

/**
 * `larder serve` on a free port and with a home of its own, with loopback servers at the given origins.
 * `link` connects a browser. `halt` and `start` restart the command, and `stop` also removes its home.
 */
export async function startServe(standIns = {}, { env = {}, imports = [] } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'larder-home-'));
  const preloads = [new URL('stand-ins.js', import.meta.url).href, ...imports].flatMap((one) => [
    '--import',
    one,
  ]);
  let child: ChildProcess;
  let exited: Promise<unknown>;
  let port: string;
  /** False if the command ends before it serves, as when its port is taken. */
  async function tryToStart() {
    child = spawn(process.execPath, [...preloads, COMMAND, 'serve', '--port', port], {
      env: { LARDER_TEST_ORIGINS: JSON.stringify(standIns), LARDER_HOME: home, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    exited = once(child, 'exit');
    const printed = await Promise.race([once(child.stdout, 'data'), exited.then(() => undefined)]);
    if (printed)
      Object.assign(command, { url: `http://localhost:${port}/`, link: /http\S+/.exec(String(printed))[0] });
    return printed !== undefined;
  }
  const command = {
    url: '',
    link: '',
    home,
    async start() {
      if (!(await tryToStart())) throw new Error('The command did not start again.');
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
  for (let tries = 0; tries < TRIES; tries++) {
    port = String(randomInt(...PORTS));
    if (await tryToStart()) return command;
  }
  await command.stop();
  throw new Error('The command did not start.');
}
