import { Fragment, type ReactNode, useState } from 'react';
import { observable } from '../../client/observable.ts';
import { messageOf } from '../../core/errors.ts';
import { CancelButton, CloseButton, Dialog } from './Dialog.tsx';
import { useObservable } from './data.ts';
import { once } from './repeats.ts';

const open = observable<{ id: string; dialog: ReactNode }[]>([]);

/** Shows a dialog and waits for its answer, so that a flow of several steps reads from top to bottom. */
export function ask<Answer = never>(
  render: (reply: (answer?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const id = crypto.randomUUID();
    const dialog = render((answer) => {
      open.set(open.get().filter((other) => other.id !== id));
      resolve(answer);
    });
    open.set([...open.get(), { id, dialog }]);
  });
}

export function OpenDialogs() {
  return useObservable(open).map(({ id, dialog }) => <Fragment key={id}>{dialog}</Fragment>);
}

export function tell(title: string, body: ReactNode): Promise<undefined> {
  return ask((close) => (
    <Dialog title={title} onCancel={() => close()} actions={<CloseButton />}>
      {body}
    </Dialog>
  ));
}

/** Runs something that the user asked for, once however often its button is pressed meanwhile, and says so if it fails. */
export async function attempt(failure: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await once(work);
  } catch (error) {
    if (error instanceof Error && ['CancelledError', 'AbortError'].includes(error.name)) return;
    await tell(failure, <p role="alert">{messageOf(error)}</p>);
  }
}

export function confirmLoss(title: string, consequence: string, action: string): Promise<true | undefined> {
  return ask<true>((reply) => (
    <Dialog
      title={title}
      onCancel={() => reply()}
      onSubmit={() => reply(true)}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button danger">
            {action}
          </button>
        </>
      }
    >
      <p>{consequence}</p>
    </Dialog>
  ));
}

interface NameRequest {
  title: string;
  action: string;
  initial?: string;
  /** If it fails, the dialog stays open and shows why. It also stays open for an answer of false. */
  save(name: string): Promise<unknown>;
}

export const askForName = (request: NameRequest) =>
  ask((close) => <NameDialog {...request} close={() => close()} />);

function NameDialog({ title, action, initial = '', save, close }: NameRequest & { close(): void }) {
  const [name, setName] = useState(initial);
  const [error, setError] = useState('');
  return (
    <Dialog
      title={title}
      onCancel={close}
      onSubmit={() =>
        save(name.trim()).then(
          (saved) => saved === false || close(),
          (failure) => setError(messageOf(failure)),
        )
      }
      actions={
        <>
          <CancelButton onClick={close} />
          <button type="submit" className="button primary" disabled={name.trim() === ''}>
            {action}
          </button>
        </>
      }
    >
      <label className="labelled">
        Name
        <input
          value={name}
          onChange={(event) => setName(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </label>
      {error && (
        <p className="notice error" role="alert">
          {error}
        </p>
      )}
    </Dialog>
  );
}
