import { DEFAULT_PORT } from '../../core/command-protocol.ts';
import { useCommandStatus } from './use-command.ts';

/** Says what to do if the command that serves the app cannot fetch for it. Otherwise it shows nothing. */
export function ConnectNotice() {
  const { state, problem } = useCommandStatus() ?? {};
  if (state === 'not running')
    return (
      <p className="notice" role="status">
        <strong>The larder command is stopped,</strong> so most shops cannot be fetched. <StartAdvice />
      </p>
    );
  if (state !== 'not connected') return null;
  return (
    <p className="notice" role="status">
      <strong>This browser is not connected to the larder command,</strong> so most shops cannot be fetched.{' '}
      {problem ?? (
        <>
          Open the link that the command printed when it started. <NewLinkAdvice />
        </>
      )}
    </p>
  );
}

export function StartAdvice() {
  return (
    <>
      Start it again with <code>npm start{portOption(' --')}</code> or <code>larder{portOption()}</code>.
    </>
  );
}

export function NewLinkAdvice() {
  return (
    <>
      For a new link, run <code>larder link{portOption()}</code>. If you started Larder with{' '}
      <code>npm start</code>, run <code>node .cli/larder.js link{portOption()}</code> in its folder.
    </>
  );
}

function portOption(before = ''): string {
  const port = Number(location.port || 80);
  return port === DEFAULT_PORT ? '' : `${before} --port ${port}`;
}
