import { Link } from 'react-router';
import { pairing } from '../../client/command.ts';
import type { PairingView } from '../../core/pairing-protocol.ts';
import { useCommand } from '../command/use-command.ts';
import { usePairing } from '../command/use-pairing.ts';
import { DeletedFiles } from './DeletedFiles.tsx';

export function CommandFolderCard() {
  const [view, connection] = [usePairing(), useCommand()];
  if (!view || (!view.isPaired && connection !== 'connected')) return null;
  const works = !view.isStopped && !view.failure;
  return (
    <section className="card stack" aria-label="The command’s folder">
      <h2>The command’s folder</h2>
      {view.isPaired ? (
        <p className={works ? 'notice good' : 'notice'} role="status">
          <strong>{view.command?.folder ?? 'It'}</strong> {describe(view)}
        </p>
      ) : (
        <p className="muted">
          The larder command can keep a backup on this machine, from any browser, and give it back to one that
          was emptied. Turn that on under <Link to="/background">Background</Link>.
        </p>
      )}
      {view.isPaired && works && view.command && (
        <DeletedFiles name="the command’s folder" folder={pairing} />
      )}
    </section>
  );
}

function describe({ isStopped, failure, isInStep }: PairingView): string {
  if (isStopped) return 'gets your changes when the command is running again.';
  if (failure) return `is not up to date. ${failure}`;
  return isInStep ? 'has a backup of everything, and is kept up to date.' : 'is being brought up to date.';
}
