import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState } from 'react';
import { store } from '../../client/store.ts';
import { type Arrangement, rearranged } from '../../core/report/arrangement.ts';
import type { Overview } from '../../display/cards/overview.ts';
import { ask, attempt } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { Select } from '../shared/Select.tsx';

export const arrangeCards = (overview: Overview) =>
  ask((close) => <ArrangeDialog overview={overview} close={() => close()} />);

function ArrangeDialog({
  overview: { collection, cards, usualOrder },
  close,
}: {
  overview: Overview;
  close(): void;
}) {
  const [{ order, hidden }, setDraft] = useState<Arrangement>(() => {
    const ids = cards.map(({ id }) => id);
    return { order: ids, hidden: ids.filter((id) => collection.arrangement?.hidden.includes(id)) };
  });
  const [said, say] = useState('');
  const titleOf = (id: string) => cards.find((card) => card.id === id)?.title;

  function move(id: string, place: number) {
    if (place < 0 || place >= order.length) return;
    setDraft({ hidden, order: order.filter((other) => other !== id).toSpliced(place, 0, id) });
    say(`${titleOf(id)} is now card ${place + 1} of ${order.length}.`);
  }
  const toggle = (id: string) =>
    setDraft({
      order,
      hidden: hidden.includes(id) ? hidden.filter((other) => other !== id) : [...hidden, id],
    });
  const save = () =>
    attempt('The cards were not arranged', async () => {
      await store.arrangeCards(collection.id, rearranged(collection.arrangement, { order, hidden }));
      close();
    });

  return (
    <Dialog
      title="Arrange cards"
      onCancel={close}
      onSubmit={save}
      actions={
        <>
          <button
            type="button"
            className="button"
            onClick={() => setDraft({ order: usualOrder, hidden: [] })}
          >
            Reset
          </button>
          <CancelButton onClick={close} />
          <button type="submit" className="button primary">
            Save
          </button>
        </>
      }
    >
      <p className="muted" role="status">
        {said || 'The overview and its saved report show the ticked cards, in this order.'}
      </p>
      <ol className="card-order">
        {order.map((id, place) => (
          <li key={id} className="row">
            <label>
              <input type="checkbox" checked={!hidden.includes(id)} onChange={() => toggle(id)} />{' '}
              {titleOf(id)}
            </label>
            <Select
              bare
              label={`Place of ${titleOf(id)}`}
              value={String(place + 1)}
              options={order.map((_, index) => String(index + 1))}
              onChange={(chosen) => move(id, Number(chosen) - 1)}
            />
            {[-1, 1].map((step) => (
              <button
                key={step}
                type="button"
                className="button quiet"
                aria-label={`Move ${titleOf(id)} ${step < 0 ? 'up' : 'down'}`}
                // A disabled button would lose the focus as its card reaches the end.
                aria-disabled={order[place + step] === undefined}
                onClick={() => move(id, place + step)}
              >
                {step < 0 ? <ArrowUp /> : <ArrowDown />}
              </button>
            ))}
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
