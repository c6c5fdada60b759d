import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { listen } from './providers/loopback.ts';

export const COMMAND = fileURLToPath(new URL('../../.cli/larder.js', import.meta.url));

/** `larder serve` on a free port, with loopback servers at the given providers' origins. */
export async function startServe(standIns) {
  const placeholder = await listen(() => {});
  placeholder.stop();
  const { port } = new URL(placeholder.origin);
  const preload = new URL('stand-ins.js', import.meta.url).href;
  const child = spawn(process.execPath, ['--import', preload, COMMAND, 'serve', '--port', port], {
    env: { LARDER_TEST_ORIGINS: JSON.stringify(standIns) },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(child.stdout, 'data');
  return { url: `${placeholder.origin}/`, stop: () => child.kill() };
}
