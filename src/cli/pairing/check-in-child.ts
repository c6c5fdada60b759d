import { fork } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import { MINUTE } from '../../core/days.ts';
import { LarderError } from '../../core/errors.ts';
import { TURN_MS } from '../../core/pairing-protocol.ts';
import { commandNetwork } from '../node/network.ts';
import { answerTurn } from '../node/shared-turns.ts';
import { CHECK_ARGUMENT, type Check, type FromChild, type ToChild } from './check-messages.ts';

/** A run winds up within four seconds. What takes longer is a rebuild of the tables, which is safe to cut short. */
const KILL_AFTER_MS = 8000;
/** Longer than a turn, which ends even a run that only waits. */
const STALLED_AFTER_MS = TURN_MS + 5 * MINUTE;
const STALLED = `The check made no progress for ${STALLED_AFTER_MS / MINUTE} minutes, and was ended. Another command may have the folder.`;

/** A process of its own gives its memory back, keeps the server answering, and cannot take it down. */
export const checkInChild: Check = (order, stop, onProgress) =>
  new Promise((resolve, reject) => {
    stop.throwIfAborted();
    const child = fork(process.argv[1] ?? '', [CHECK_ARGUMENT], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const tell = (message: ToChild) => child.send(message, () => {});
    let last: FromChild | undefined;
    let lastProgress: unknown;
    let isStalled = false;
    function windUp() {
      tell('stop');
      setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS).unref();
    }
    // A timer stands still while the machine sleeps, so a sleep is not taken for a stall.
    const stalling = setTimeout(() => {
      isStalled = true;
      windUp();
    }, STALLED_AFTER_MS).unref();
    stop.addEventListener('abort', windUp);
    child.on('error', reject);
    child.on('message', (message: FromChild) => {
      if ('progress' in message) {
        if (!isDeepStrictEqual(message.progress, lastProgress)) stalling.refresh();
        lastProgress = message.progress;
        onProgress(...message.progress);
      } else if ('isWorking' in message) stalling.refresh();
      else if ('turnAsked' in message) void answerTurn(commandNetwork.hosts, message).then(tell);
      else last = message;
    });
    child.on('close', (status, signal) => {
      stop.removeEventListener('abort', windUp);
      clearTimeout(stalling);
      if (isStalled) return reject(new LarderError(STALLED));
      if (last && 'result' in last) return resolve(last.result);
      reject(
        new LarderError(
          last && 'error' in last ? last.error : `The check ended early (${signal ?? status}).`,
        ),
      );
    });
    tell(order);
  });
