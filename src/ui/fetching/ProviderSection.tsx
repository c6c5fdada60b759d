import { PROVIDER_IDS } from '../../core/fetching/fetcher.ts';
import { PROVIDERS } from '../../core/fetching/providers.ts';
import { ConnectNotice } from '../command/ConnectNotice.tsx';
import { useCommand } from '../command/use-command.ts';
import { Select } from '../shared/Select.tsx';
import { AccountInputs, type useAccount } from './AccountInputs.tsx';
import { credits } from './describe.ts';
import { Check } from './inputs.tsx';
import type { SectionProps } from './section.ts';

export function ProviderSection({
  fetcher,
  change,
  account,
}: SectionProps & { account: ReturnType<typeof useAccount> }) {
  const { provider, render, escalate } = fetcher;
  const [usual = 0, ...dearer] = PROVIDERS[provider].costs(render, account.account);
  const command = useCommand();
  return (
    <fieldset className="card">
      <legend>Provider</legend>
      <div className="inputs">
        <Select
          label="Fetch through"
          value={provider}
          options={PROVIDER_IDS.map((id) => [id, PROVIDERS[id].name] as const)}
          onChange={(chosen = 'direct') =>
            change({ provider: chosen, render: render && chosen !== 'direct' })
          }
        />
      </div>
      {provider === 'direct' ? (
        <>
          <p className="muted">
            Free, with no key, and it honours robots.txt.{' '}
            {command === 'connected' && (
              <>
                The <code>larder</code> command fetches the pages for this browser.
              </>
            )}
            {command === 'none' && (
              <>
                A browser may read only the sites that allow it (CORS), which few shops do. The{' '}
                <code>larder</code> command has no such limit.
              </>
            )}
          </p>
          <ConnectNotice />
        </>
      ) : (
        <>
          <AccountInputs {...account} />
          <Check value={render} onChange={(isOn) => change({ render: isOn })}>
            Run the page's scripts first
          </Check>
          {dearer.length > 0 && (
            <Check value={escalate} onChange={(isOn) => change({ escalate: isOn })}>
              Try a blocked page again through a better proxy, for {dearer.map(credits).join(' and then ')}
            </Check>
          )}
          <p className="muted">
            A page costs about {credits(usual)}
            {PROVIDERS[provider].areCostsAssumed &&
              ', by Larder’s assumption: the provider publishes no figure'}
            .
          </p>
        </>
      )}
    </fieldset>
  );
}
