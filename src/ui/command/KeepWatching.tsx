import { Link, useMatch } from 'react-router';
import { pairing } from '../../client/command.ts';
import { fetching } from '../../client/fetching.ts';
import { PAUSED, type PairingView } from '../../core/pairing-protocol.ts';
import { countOf, formatTime } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { useCommand } from './use-command.ts';
import { failuresOf, isHandedOver, usePairing } from './use-pairing.ts';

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
  const isSafe = isHandedOver(view);
  const [held, hasFailed] = [heldIn(view), failuresOf(view).length > 0];
  return (
    <section
      className={isSafe && held.length === 0 && !hasFailed ? 'notice good' : 'notice'}
      aria-label="Keep watching"
    >
      <p role="status">
        {isSafe ? <Watching view={view} /> : describeWait(view)}{' '}
        {isSafe && !isOwnScreen && (
          <Link to="/background">{view.command?.webhook ? 'See the checks' : 'Get alerts by webhook'}</Link>
        )}
      </p>
      {isSafe &&
        held.map(({ id, notBefore, status }) => (
          <p key={id}>
            {status ? `The schedule of “${status.name}” in ${status.collection}` : 'A schedule'}{' '}
            {notBefore === PAUSED
              ? 'is paused.'
              : `was cancelled, and waits until ${formatTime(notBefore)} UTC.`}{' '}
            {status && (
              <button
                type="button"
                className="link"
                onClick={() => attempt('It did not resume', () => fetching.start(status.collectionId, id))}
              >
                Resume
              </button>
            )}
          </p>
        ))}
    </section>
  );
}

/** The schedules that a pause or a cancel holds back, in whichever browser that was. */
const heldIn = ({ command }: PairingView) =>
  Object.entries(command?.schedules ?? {})
    .filter(([, { notBefore }]) => notBefore > Date.now())
    .map(([id, { notBefore }]) => ({ id, notBefore, status: command?.fetchers[id] }));

function describeWait({ fetching }: PairingView): string {
  if (fetching === 'no')
    return 'Handing the latest changes to the larder command. Keep this tab open a moment.';
  return fetching === 'yes'
    ? 'This tab is fetching. The larder command takes over when it is done.'
    : 'Waiting for the larder command to finish its check. Keep this tab open.';
}

function Watching({ view }: { view: PairingView }) {
  const [fact, rest] = describeWatching(view);
  return (
    <>
      <strong>{fact}</strong> {rest}
      {view.unstarted > 0 &&
        ` ${countOf(view.unstarted, 'schedule starts', 'schedules start')} only after a first run.`}
    </>
  );
}

function describeWatching(view: PairingView): [fact: string, rest: string] {
  const [schedules, held] = [Object.keys(view.command?.schedules ?? {}).length, heldIn(view).length];
  if (schedules === 0) return ['The larder command has your data,', 'and no schedule yet.'];
  if (held === schedules) return ['Nothing is being checked.', ''];
  if (failuresOf(view).length > 0)
    return ['The larder command has your schedules,', 'but a check has failed.'];
  if (held > 0) return ['Only some schedules go on with the tab closed.', ''];
  return ['Watching goes on with the tab closed,', 'for as long as the larder command runs.'];
}
