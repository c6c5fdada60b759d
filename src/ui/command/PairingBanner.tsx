import { Link, useMatch } from 'react-router';
import { pairing } from '../../client/command.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { useLeavePrompt } from '../shared/use-leave-prompt.ts';
import { StartAdvice } from './ConnectNotice.tsx';
import { failuresOf, isHandedOver, usePairing } from './use-pairing.ts';

async function takeBack() {
  const consequence =
    'They then run only while this browser is open. If you start the command again, open Larder here too: ' +
    'until then the command runs them as well. It then forgets the webhook, the keys and any other paired browser.';
  if (await confirmLoss('Take the schedules back here?', consequence, 'Take them back'))
    await attempt('The schedules were not taken back', () => pairing.takeBack());
}

/** A paired browser runs no schedule itself, so every screen says when the command does not either. */
export function PairingBanner() {
  const [view, isOwnScreen] = [usePairing(), useMatch('/background')];
  useLeavePrompt(view?.isPaired === true && !view.isStopped && !view.failure && !isHandedOver(view));
  if (!view?.isPaired) return null;
  if (view.isStopped)
    return (
      <p className="notice error banner" role="alert">
        <strong>Nothing is being checked: the larder command is stopped.</strong> It has this browser’s
        schedules. <StartAdvice />{' '}
        <button type="button" className="link" onClick={takeBack}>
          Take the schedules back here
        </button>
      </p>
    );
  const details = !isOwnScreen && <Link to="/background">Details</Link>;
  if (view.failure)
    return (
      <p className="notice error banner" role="alert">
        <strong>The larder command does not have your latest changes.</strong> {view.failure} {details}
      </p>
    );
  if (view.lostWebhook)
    return (
      <p className="notice error banner" role="alert">
        <strong>Alerts no longer go to {view.lostWebhook}: the larder command has lost its settings.</strong>{' '}
        {isOwnScreen ? (
          'Paste the webhook’s address again below'
        ) : (
          <Link to="/background">Set the webhook again</Link>
        )}
        , or{' '}
        <button
          type="button"
          className="link"
          onClick={() => attempt('That was not saved', () => pairing.forgetLostWebhook())}
        >
          go without one
        </button>
        .
      </p>
    );
  const [[failure], [unsent]] = [failuresOf(view), view.command?.webhookFailures ?? []];
  return (
    (failure || unsent) &&
    details && (
      <p className="notice banner" role="status">
        <strong>{failure ? 'A check in the background failed.' : 'Alerts could not be sent.'}</strong>{' '}
        {failure ?? unsent} {details}
      </p>
    )
  );
}
