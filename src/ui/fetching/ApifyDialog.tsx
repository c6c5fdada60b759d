import { useState } from 'react';
import type { NavigateFunction } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { attempt } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { AccountInputs, useAccount } from './AccountInputs.tsx';
import { TextInput } from './inputs.tsx';

interface Props {
  collectionId: string;
  navigate: NavigateFunction;
  close(): void;
}

export function ApifyDialog({ collectionId, navigate, close }: Props) {
  const [dataset, setDataset] = useState('');
  const account = useAccount('apify');
  const pull = () =>
    attempt('Nothing was pulled', async () => {
      close();
      const file = await fetching.pullApify(dataset.trim(), account.edited);
      await account.save();
      const { runImport } = await import('../import/run-import.tsx');
      await runImport([file], { collectionId, navigate });
    });
  return (
    <Dialog
      title="Pull a dataset from Apify"
      size="medium"
      onCancel={close}
      onSubmit={pull}
      actions={
        <>
          <CancelButton onClick={close} />
          <button type="submit" className="button primary">
            Pull
          </button>
        </>
      }
    >
      <TextInput label="The dataset's id or address" required value={dataset} onChange={setDataset} />
      <AccountInputs {...account} />
    </Dialog>
  );
}
