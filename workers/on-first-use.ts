import { type Remote, wrap } from 'comlink';

/**
 * Calls a helper worker that starts on first use. If the worker cannot load, the call fails and the next call retries.
 */
export function onFirstUse<Api>(start: () => Worker) {
  let running: { worker: Worker; remote: Remote<Api> } | undefined;
  return <Result>(call: (remote: Remote<Api>) => Promise<Result>): Promise<Result> => {
    const worker = running?.worker ?? start();
    running ??= { worker, remote: wrap<Api>(worker) };
    const { remote } = running;
    return new Promise((resolve, reject) => {
      const fail = () => {
        running = undefined;
        reject(new Error('A part of Larder did not load. Go online, and try again.'));
      };
      worker.addEventListener('error', fail);
      call(remote)
        .then(resolve, reject)
        .finally(() => worker.removeEventListener('error', fail));
    });
  };
}
