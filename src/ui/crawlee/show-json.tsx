import { exactJson } from '../../core/storages/exact-json.ts';
import { ask } from '../shared/ask.tsx';
import { CloseButton, Dialog } from '../shared/Dialog.tsx';

const MOST_CHARACTERS = 200_000;

export function Source({ text }: { text: string }) {
  return (
    <>
      <pre>{text.slice(0, MOST_CHARACTERS)}</pre>
      {text.length > MOST_CHARACTERS && <p className="muted">This is only its start.</p>}
    </>
  );
}

export const showJson = (title: string, value: unknown) =>
  ask((close) => (
    <Dialog title={title} size="medium" onCancel={() => close()} actions={<CloseButton />}>
      <Source text={exactJson(value, 2)} />
    </Dialog>
  ));
