import { ConnectNotice } from '../command/ConnectNotice.tsx';
import { useCommand } from '../command/use-command.ts';
import { OtherWays } from './OtherWays.tsx';

/** Says what works where no command fetches the pages, before a link has failed. */
export function HostNote() {
  const command = useCommand();
  if (!command || command === 'connected') return null;
  return (
    <div className="host-note">
      {command === 'none' ? (
        <p>
          <strong>Here, your browser fetches the pages, and few shops allow that.</strong> Prices are checked
          only while this tab is open.
        </p>
      ) : (
        <ConnectNotice />
      )}
      <details>
        <summary>What works for the other shops</summary>
        <OtherWays provider="It is offered when a link fails." />
      </details>
    </div>
  );
}
