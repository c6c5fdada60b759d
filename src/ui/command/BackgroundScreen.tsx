import './background.css';
import { pairing } from '../../client/command.ts';
import { PROVIDERS } from '../../core/fetching/providers.ts';
import type { PairingStatus } from '../../core/pairing-protocol.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { ChecksCard } from './ChecksCard.tsx';
import { ConnectNotice } from './ConnectNotice.tsx';
import { KeepWatching } from './KeepWatching.tsx';
import { useCommand } from './use-command.ts';
import { usePairing } from './use-pairing.ts';
import { WebhookCard } from './WebhookCard.tsx';

export function BackgroundScreen() {
  const [view, connection] = [usePairing(), useCommand()];
  const command = view?.isPaired && !view.isStopped && view.command;
  return (
    <div className="screen">
      <title>Background · Larder</title>
      <div className="background stack">
        <h1>Background</h1>
        <p className="muted">
          A closed browser fetches nothing. The larder command can serve this app, run your schedules, send
          alerts to a webhook, and keep a backup on this machine.
        </p>
        {connection === 'none' && (
          <p className="notice">
            <strong>No larder command serves this copy of the app,</strong> so schedules run only while it is
            open. Download a backup on the Storage screen, start Larder on your own machine with{' '}
            <code>npm start</code>, and restore the backup there.
          </p>
        )}
        {view && !view.isStopped && <ConnectNotice />}
        <KeepWatching />
        {command && (
          <>
            <ChecksCard view={view} command={command} />
            <WebhookCard webhook={command.webhook} webhookFailures={command.webhookFailures} />
            <KeptCard command={command} />
          </>
        )}
      </div>
    </div>
  );
}

function KeptCard({ command: { folder, accounts } }: { command: PairingStatus }) {
  async function unpair() {
    const consequence =
      'The schedules come back to this browser, and run only while it is open. The command forgets the webhook ' +
      'and the keys, and any other browser that is paired. Its folder stays.';
    if (await confirmLoss('Stop watching with the tab closed?', consequence, 'Stop'))
      await attempt('The command is still watching', () => pairing.unpair());
  }
  return (
    <section className="card stack" aria-label="What the command keeps">
      <h2>What the command keeps</h2>
      <p>
        A copy of your data is in <code>{folder}</code>, which only you can read. <code>larder export</code>{' '}
        and <code>larder report</code> work on it.
      </p>
      <p>
        {accounts.length > 0
          ? `It has a copy of your key for ${new Intl.ListFormat('en').format(accounts.map((id) => PROVIDERS[id].name))}, and follows any change to it.`
          : 'It has no provider’s key. If a schedule needs one, it gets a copy.'}{' '}
        Keys and the webhook’s address are in a file outside that folder, and in no backup.
      </p>
      <p>
        It does not start by itself when this machine restarts. Have systemd, launchd or Task Scheduler run{' '}
        <code>larder serve</code>. The manual that came with Larder has the steps for each, in its file{' '}
        <code>docs/background.md</code>.
      </p>
      <div className="row">
        <button type="button" className="button" onClick={unpair}>
          Stop watching with the tab closed
        </button>
      </div>
    </section>
  );
}
