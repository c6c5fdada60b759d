import { chmod, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../../e2e/support/providers/loopback.ts';
import { DEFAULT_PORT } from '../../core/command-protocol.ts';
import { started } from '../../fetch/providers/testing/bench.ts';
import { pairingFolders } from '../server/home.ts';
import { PrivateFolder } from '../server/private-folder.ts';
import { larder, testFolder } from '../testing/in-process.ts';

/** The port is taken, so the command reads its settings and then ends. */
async function onTakenPort() {
  const { root } = await testFolder();
  vi.stubEnv('LARDER_HOME', root);
  onTestFinished(() => vi.unstubAllEnvs());
  const { port } = new URL((await started(listen(() => {}))).origin);
  return { root, port, serve: (...args) => larder('serve', '--port', port, ...args) };
}

test('the error for a port in use has no link that connects a browser', async () => {
  const { port, serve } = await onTakenPort();
  const { status, out, errors } = await serve('--json');
  expect([status, errors]).toEqual([1, expect.stringContaining(`\`larder link --port ${port}\``)]);
  expect(out + errors).not.toContain('#/connect');
});

test("the command reads only its own port's pairing, and says once if others could read it", async () => {
  const { root, port, serve } = await onTakenPort();
  expect([DEFAULT_PORT, 80].map(pairingFolders)).toEqual([
    { settings: join(root, 'settings'), data: join(root, 'data') },
    { settings: join(root, 'settings/port-80'), data: join(root, 'data/port-80') },
  ]);
  const files = [];
  for (const folder of ['settings', `settings/port-${port}`]) {
    await new PrivateFolder(join(root, folder)).write('pairing.json', '{}');
    files.push(join(root, folder, 'pairing.json'));
    await chmod(files.at(-1), 0o644);
  }
  expect((await serve()).errors).toContain(`${files[1]} was open to other users`);
  expect(await Promise.all(files.map(async (file) => (await stat(file)).mode & 0o777))).toEqual([
    0o644, 0o600,
  ]);
  expect((await serve()).errors).not.toContain('was open');
});
