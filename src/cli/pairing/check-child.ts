import { messageOf } from '../../core/errors.ts';
import { commandNetwork } from '../node/network.ts';
import { HostsOfParent } from '../node/shared-turns.ts';
import { Terminal } from '../terminal.ts';
import { check } from './check.ts';
import type { FromChild, ToChild } from './check-messages.ts';

/** The whole life of the process that `checkInChild` starts. Keys reach it by message, where no other user sees them. */
export function awaitOrders(): void {
  const stop = new AbortController();
  const tell = (message: FromChild) => new Promise((sent) => process.send?.(message, sent));
  commandNetwork.hosts = new HostsOfParent(process);
  const terminal = Object.assign(new Terminal(), { showJobs: () => void tell({ isWorking: true }) });
  process.on('disconnect', () => stop.abort());
  process.on('message', async (order: ToChild) => {
    if (order === 'stop') return stop.abort();
    if ('turnAnswer' in order) return;
    const checking = check(order, stop.signal, (...progress) => void tell({ progress }), terminal);
    await tell(
      await checking.then(
        (result) => ({ result }),
        (error) => ({ error: messageOf(error) }),
      ),
    );
    process.exit();
  });
}
