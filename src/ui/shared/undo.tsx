import './undo.css';
import { X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { ask, attempt } from './ask.tsx';

const EDITS = ['input', 'submit'];

let withdraw: (() => void) | undefined;

/** Says what has just been done, and offers to take it back. For small losses, which are not worth a question. */
export async function offerUndo(done: string, undo: () => unknown): Promise<void> {
  withdraw?.();
  const isWanted = await ask<true>((reply) => {
    withdraw = () => reply();
    return <UndoOffer done={done} reply={reply} />;
  });
  if (isWanted) await attempt('It was not undone', async () => undo());
}

function UndoOffer({ done, reply }: { done: string; reply(isWanted?: true): void }) {
  const { pathname } = useLocation();
  const [madeAt] = useState(pathname);
  // The offer ends with the next edit or screen, since undoing would then overwrite newer work.
  useEffect(() => {
    const end = () => reply();
    if (pathname !== madeAt) end();
    for (const type of EDITS) addEventListener(type, end, true);
    return () => {
      for (const type of EDITS) removeEventListener(type, end, true);
    };
  }, [pathname, madeAt, reply]);
  return (
    <section className="card row undo-offer" aria-label="Last change">
      <span role="status">{done}</span>
      <button type="button" className="button" onClick={() => reply(true)}>
        Undo
      </button>
      <button type="button" className="button quiet" aria-label="Dismiss" onClick={() => reply()}>
        <X />
      </button>
    </section>
  );
}
