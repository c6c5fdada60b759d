import { fork } from 'node:child_process';
import { LarderError } from '../../core/errors.ts';
import { commandNetwork } from '../node/network.ts';
import { answerTurn } from '../node/shared-turns.ts';
import { CHECK_ARGUMENT, type Check, type FromChild, type ToChild } from './check-messages.ts';

/** A run winds up within four seconds. What takes longer is a rebuild of the tables, which is safe to cut short. */
const KILL_AFTER_MS = 8000;

/** A process of its own gives its memory back, keeps the server answering, and cannot take it down. */
export const checkInChild: Check = (order, stop, onProgress) =>
  new Promise((resolve, reject) => {
    const child = fork(process.argv[1] ?? '', [CHECK_ARGUMENT], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const tell = (message: ToChild) => child.send(message, () => {});
    let last: FromChild | undefined;
    function windUp() {
      tell('stop');
      setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS).unref();
    }
    stop.addEventListener('abort', windUp);
    child.on('error', reject);
    child.on('message', (message: FromChild) => {
      if ('progress' in message) onProgress(...message.progress);
      else if ('turnAsked' in message) void answerTurn(commandNetwork.hosts, message).then(tell);
      else last = message;
    });
    child.on('close', (status, signal) => {
      stop.removeEventListener('abort', windUp);
      if (last && 'result' in last) return resolve(last.result);
      reject(
        new LarderError(
          last && 'error' in last ? last.error : `The check ended early (${signal ?? status}).`,
        ),
      );
    });
    tell(order);
  });
