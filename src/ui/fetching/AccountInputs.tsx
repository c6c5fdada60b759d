import { useState } from 'react';
import { fetching } from '../../client/fetching.ts';
import type { Account, AccountId } from '../../core/fetching/providers.ts';
import { useLive } from '../shared/data.ts';
import { Check, TextInput } from './inputs.tsx';

/** A provider's account as it is being edited. A stored key is never shown, only replaced or forgotten. */
export function useAccount(id: AccountId | undefined) {
  const { data: stored } = useLive(`account ${id}`, async () => (id ? fetching.viewAccount(id) : null));
  const [allEdits, setAllEdits] = useState<Partial<Record<AccountId, Account>>>({});
  const edits = id && allEdits[id];
  const account: Account = { endpoint: stored?.endpoint, relay: stored?.relay, ...edits };
  const edited = edits && {
    key: account.key?.trim() || undefined,
    endpoint: account.endpoint?.trim() || undefined,
    relay: account.relay,
  };
  return {
    id,
    account,
    hasKey: stored?.hasKey === true && account.endpoint === stored.endpoint,
    edit: (changes: Account) => id && setAllEdits({ ...allEdits, [id]: { ...edits, ...changes } }),
    /** Undefined unless the user has changed something. */
    edited,
    save: async () => id && edited && fetching.saveAccount(id, edited),
    forgetKey: () =>
      id && fetching.saveAccount(id, { endpoint: stored?.endpoint, relay: stored?.relay, key: '' }),
  };
}

export function AccountInputs({ id, account, hasKey, edit, forgetKey }: ReturnType<typeof useAccount>) {
  const { data: hasRelay } = useLive('relay', () => fetching.hasRelay());
  if (!id) return null;
  return (
    <>
      <div className="inputs">
        <TextInput
          label="API key"
          type="password"
          autoComplete="off"
          placeholder={hasKey ? 'Saved on this device' : undefined}
          value={account.key}
          onChange={(key) => edit({ key })}
        />
        <TextInput
          label="Address, if self-hosted"
          type="url"
          value={account.endpoint}
          onChange={(endpoint) => edit({ endpoint })}
        />
      </div>
      {(hasRelay || account.relay) && (
        <Check value={account.relay === true} onChange={(relay) => edit({ relay })}>
          Go through the <code>larder</code> command, if the provider refuses browsers
        </Check>
      )}
      <p className="muted">
        The key stays on this device, is in no backup, and goes only to its provider.{' '}
        {hasKey && (
          <button type="button" className="link" onClick={forgetKey}>
            Forget it
          </button>
        )}
      </p>
    </>
  );
}
