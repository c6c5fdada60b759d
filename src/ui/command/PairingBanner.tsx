import { Link, useMatch } from 'react-router';
import { StartAdvice } from './ConnectNotice.tsx';
import { failuresOf, usePairing } from './use-pairing.ts';

/** A paired browser runs no schedule itself, so every screen says when the command does not either. */
export function PairingBanner() {
  const [view, isOwnScreen] = [usePairing(), useMatch('/background')];
  if (!view?.isPaired) return null;
  if (view.isStopped)
    return (
      <p className="notice error banner" role="alert">
        <strong>Nothing is being checked: the larder command is stopped.</strong> It has this browser’s
        schedules. <StartAdvice />
      </p>
    );
  const details = !isOwnScreen && <Link to="/background">Details</Link>;
  if (view.failure)
    return (
      <p className="notice error banner" role="alert">
        <strong>The larder command does not have your latest changes.</strong> {view.failure} {details}
      </p>
    );
  const [failure] = failuresOf(view);
  return (
    failure &&
    details && (
      <p className="notice banner" role="status">
        <strong>A check in the background failed.</strong> {failure} {details}
      </p>
    )
  );
}
