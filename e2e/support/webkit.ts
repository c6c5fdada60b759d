/** WebKitGTK, over classic WebDriver. It needs Debian's webkit2gtk-driver, gir1.2-webkit2-4.1 and python3-gi, and a display. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { Tab } from './tab.ts';

const BROWSER = fileURLToPath(new URL('webkit-browser.py', import.meta.url));

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function startWebKit(profile) {
  await mkdir(profile, { recursive: true });
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], {
    env: { ...process.env, HOME: profile, TZ: 'Pacific/Auckland' },
    stdio: 'ignore',
    detached: true,
  });
  const exited = once(driver, 'exit');
  async function request(path, body, method = 'POST') {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }
  await expect(() => request('status', undefined, 'GET')).toPass();
  const { sessionId } = await request('session', {
    capabilities: {
      alwaysMatch: {
        timeouts: { script: 120_000 },
        'webkitgtk:browserOptions': { binary: BROWSER, args: [profile] },
      },
    },
  });
  const inSession = (path, ...rest) => request(`session/${sessionId}/${path}`, ...rest);
  const first = await inSession('window', undefined, 'GET');

  async function open(url) {
    await inSession('window', { handle: first });
    const { handle } = await inSession('window/new', { type: 'window' });
    const send = (...call) => inSession('window', { handle }).then(() => inSession(...call));
    const run = (expression) => send('execute/sync', { script: `return ${expression}`, args: [] });
    await send('url', { url });
    return new Tab({
      text: run,
      perform: (actions) => send('actions', { actions }),
      setFiles: async (expression, files) =>
        send(`element/${Object.values(await run(expression))[0]}/value`, { text: files.join('\n') }),
      async download(start) {
        const path = join(profile, 'download');
        await rm(path, { force: true });
        await start();
        await expect.poll(() => existsSync(path)).toBe(true);
        return readFile(path);
      },
      reload: () => send('refresh', {}),
      close: () => send('window', undefined, 'DELETE'),
    });
  }

  return {
    open,
    // Classic WebDriver does not report a page's errors.
    faults: [],
    async stop() {
      // It leads a process group, which has the browser too.
      process.kill(-driver.pid, 'SIGKILL');
      await exited;
    },
  };
}
