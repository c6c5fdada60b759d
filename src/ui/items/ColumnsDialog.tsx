import { ArrowUp } from 'lucide-react';
import { useState } from 'react';
import { ask } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import type { ItemColumn } from './item-columns.tsx';
import { spellColumns } from './list-url.ts';
import type { List } from './use-list.ts';

export async function chooseColumns(all: ItemColumn[], shown: ItemColumn[], list: List) {
  const chosen = await ask<string[]>((reply) => <ColumnsDialog {...{ all, shown, reply }} />);
  if (chosen) list.update({ cols: spellColumns(chosen) });
}

interface Props {
  all: ItemColumn[];
  /** The first is the item's title, which stays. */
  shown: ItemColumn[];
  /** An empty list asks for the usual columns. */
  reply(ids?: string[]): void;
}

function ColumnsDialog({ all, shown, reply }: Props) {
  const [ticked, setTicked] = useState(shown.map(({ id }) => id));
  const [order, setOrder] = useState([...shown, ...all.filter(({ id }) => !ticked.includes(id))]);
  /** To before the ticked column above it. */
  function moveUp(column: ItemColumn, place: number) {
    const above = order.findLastIndex(({ id }, at) => at < place && ticked.includes(id));
    setOrder(order.toSpliced(place, 1).toSpliced(Math.max(1, above), 0, column));
  }
  return (
    <Dialog
      title="Columns"
      onCancel={() => reply()}
      onSubmit={() => reply(order.flatMap(({ id }) => (ticked.includes(id) ? id : [])))}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary">
            Apply
          </button>
        </>
      }
    >
      <div className="row">
        <button type="button" className="button" onClick={() => setTicked(order.map(({ id }) => id))}>
          Tick all
        </button>
        <button type="button" className="button" onClick={() => setTicked(ticked.slice(0, 1))}>
          Tick none
        </button>
        <button type="button" className="button" onClick={() => reply([])}>
          Use the usual columns
        </button>
      </div>
      <ul className="tick-list" aria-label="Columns">
        {order.map((column, place) => {
          const { id, header } = column;
          return (
            <li key={id}>
              <label>
                <input
                  type="checkbox"
                  checked={ticked.includes(id)}
                  disabled={place === 0}
                  onChange={({ target }) =>
                    setTicked(target.checked ? [...ticked, id] : ticked.filter((other) => other !== id))
                  }
                />
                {header}
              </label>
              {place > 0 && ticked.includes(id) && (
                <button
                  type="button"
                  className="button quiet"
                  aria-label={`Move ${header} up`}
                  onClick={() => moveUp(column, place)}
                >
                  <ArrowUp />
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
