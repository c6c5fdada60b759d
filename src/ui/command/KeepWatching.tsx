import { Link, useMatch } from 'react-router';
import { pairing } from '../../client/command.ts';
import type { PairingView } from '../../core/pairing-protocol.ts';
import { countOf } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { useCommand } from './use-command.ts';
import { usePairing } from './use-pairing.ts';

/** The choice that pairs a connected browser with the command, and afterwards whether the tab can be closed. */
export function KeepWatching() {
  const [view, command, isOwnScreen] = [usePairing(), useCommand(), useMatch('/background')];
  if (!view || (!view.isPaired && command !== 'connected')) return null;
  if (!view.isPaired)
    return (
      <section className="notice row" aria-label="Keep watching">
        <p>
          <strong>Prices are checked only while this tab is open.</strong> The larder command can take over,
          with a copy of your data on this machine and the keys that your schedules need.
        </p>
        <button
          type="button"
          className="button primary"
          onClick={() => attempt('The command has not taken over', () => pairing.pair())}
        >
          Keep watching with the tab closed
        </button>
      </section>
    );
  // The banner says so, on every screen.
  if (view.isStopped || view.failure) return null;
  const isSafe = view.isInStep && view.fetching === 'no';
  return (
    <section className={isSafe ? 'notice good' : 'notice'} aria-label="Keep watching">
      <p role="status">
        {isSafe ? <Watching view={view} /> : describeWait(view)}{' '}
        {isSafe && !isOwnScreen && (
          <Link to="/background">{view.command?.webhook ? 'See its checks' : 'Get alerts by webhook'}</Link>
        )}
      </p>
    </section>
  );
}

function describeWait({ fetching }: PairingView): string {
  if (fetching === 'no')
    return 'Handing the latest changes to the larder command. Keep this tab open a moment.';
  return fetching === 'yes'
    ? 'This tab is fetching. The larder command takes over when it is done.'
    : 'Waiting for the larder command to finish its check. Keep this tab open.';
}

function Watching({ view: { command, unstarted } }: { view: PairingView }) {
  const hasSchedules = Object.keys(command?.schedules ?? {}).length > 0;
  return (
    <>
      {hasSchedules ? (
        <>
          <strong>Watching goes on with the tab closed,</strong> for as long as the larder command runs.
        </>
      ) : (
        <>
          <strong>The larder command has your data,</strong> and no schedule yet.
        </>
      )}
      {unstarted > 0 &&
        ` ${countOf(unstarted, 'schedule starts', 'schedules start')} only after a first run.`}
    </>
  );
}
