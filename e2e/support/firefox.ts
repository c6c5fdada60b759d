/** An installed Firefox, over WebDriver BiDi. Playwright needs a build of its own, or commands that the ESR lacks. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WebSocket } from 'undici';
import { findFirefox } from './find-browser.js';
import { Tab } from './tab.ts';

const PREFERENCES = {
  // Firefox calls its maker's services on starting. No name resolves, so only 127.0.0.1 is reached.
  'network.dns.disabled': true,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'browser.download.folderList': 2,
  'browser.download.alwaysOpenPanel': false,
};

const LONGEST_WAIT_MS = 45_000;

export async function startFirefox(profile) {
  await mkdir(profile, { recursive: true });
  const preferences = Object.entries({ ...PREFERENCES, 'browser.download.dir': profile });
  await writeFile(
    join(profile, 'user.js'),
    preferences.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`),
  );
  const firefox = spawn(findFirefox(), ['--headless', '--profile', profile, '--remote-debugging-port=0'], {
    env: { ...process.env, HOME: profile, TZ: 'Pacific/Auckland', MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  const exited = once(firefox, 'exit');
  const address = await new Promise((resolve, reject) => {
    let log = '';
    firefox.stderr.on('data', (text) => {
      log += text;
      const [, found] = /BiDi listening on (\S+)\n/.exec(log) ?? [];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`Firefox did not start. ${log}`)), reject);
  });

  const socket = new WebSocket(`${address}/session`);
  const messages = new EventTarget();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    messages.dispatchEvent(new CustomEvent(String(message.id ?? message.method), { detail: message }));
  };
  async function next(name, about = name) {
    const [{ detail }] = await once(messages, name, { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(
      () => {
        throw new Error(`Firefox did not answer ${about}`);
      },
    );
    return detail;
  }
  let sent = 0;
  async function send(method, params) {
    socket.send(JSON.stringify({ id: ++sent, method, params }));
    const { error, message, result } = await next(String(sent), `${method} ${JSON.stringify(params)}`);
    if (error) throw new Error(`${method}: ${error}. ${message}`);
    return result;
  }
  await once(socket, 'open');
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded', 'browsingContext.downloadEnd'] });

  const faults = [];
  messages.addEventListener('log.entryAdded', ({ detail: { params } }) => {
    if (params.type === 'javascript' && params.level === 'error') faults.push(params.text);
  });

  async function open(url) {
    const { context } = await send('browsingContext.create', { type: 'window' });
    async function run(expression) {
      const outcome = await send('script.evaluate', { expression, target: { context }, awaitPromise: true });
      if (outcome.exceptionDetails) throw new Error(outcome.exceptionDetails.text);
      return outcome.result;
    }
    await send('browsingContext.setViewport', { context, viewport: { width: 1360, height: 860 } });
    await send('browsingContext.navigate', { context, url, wait: 'complete' });
    return new Tab({
      text: async (expression) => (await run(expression)).value,
      perform: (actions) => send('input.performActions', { context, actions }),
      setFiles: async (expression, files) =>
        send('input.setFiles', { context, element: { sharedId: (await run(expression)).sharedId }, files }),
      async download(start) {
        const [{ params }] = await Promise.all([next('browsingContext.downloadEnd'), start()]);
        return readFile(params.filepath);
      },
      reload: () => send('browsingContext.reload', { context, wait: 'complete' }),
      close: () => send('browsingContext.close', { context }),
    });
  }

  return {
    open,
    faults,
    async stop() {
      // It leads a process group, which has its content processes too.
      if (firefox.exitCode === null && firefox.signalCode === null) process.kill(-firefox.pid, 'SIGKILL');
      await exited;
    },
  };
}
