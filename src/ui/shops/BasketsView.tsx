import { Plus } from 'lucide-react';
import { useNavigate, useParams } from 'react-router';
import { store } from '../../client/store.ts';
import type { Basket } from '../../core/comparison/basket.ts';
import type { Comparison } from '../../core/comparison/comparison.ts';
import { ask, attempt, confirmLoss } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { BasketDialog } from './BasketDialog.tsx';
import { BasketFigures } from './BasketFigures.tsx';
import { useShopsLink } from './shops-link.ts';

export function BasketsView({ comparison }: { comparison: Comparison }) {
  const collection = useCollection();
  const { id, baskets } = collection;
  const { basketId } = useParams();
  const [navigate, linkTo] = [useNavigate(), useShopsLink()];
  const basket = basketId === undefined ? baskets[0] : baskets.find((one) => one.id === basketId);
  const open = (chosen = '') => navigate(linkTo(`baskets/${encodeURIComponent(chosen)}`));

  async function edit(old?: Basket) {
    const saved = await ask<string>((reply) => (
      <BasketDialog collection={collection} old={old} reply={reply} />
    ));
    if (saved && !old) open(saved);
  }
  const remove = ({ id: removed, name }: Basket) =>
    attempt('The basket was not deleted', async () => {
      if (
        !(await confirmLoss(
          `Delete the basket "${name}"?`,
          'Its items and prices stay in the collection.',
          'Delete',
        ))
      )
        return;
      await store.deleteBasket(id, removed);
      open();
    });
  const create = (
    <button type="button" className={basket ? 'button' : 'button primary'} onClick={() => edit()}>
      <Plus /> New basket
    </button>
  );

  if (baskets.length === 0)
    return (
      <Empty title="No baskets yet">
        <p>
          Choose items and quantities, or a table of weights, to see what they cost at each shop and over
          time.
        </p>
        {create}
      </Empty>
    );
  return (
    <>
      <div className="row">
        <Select
          bare
          label="Basket"
          none={basket ? undefined : 'Choose a basket'}
          value={basket?.id}
          options={baskets.map((one) => [one.id, one.name] as const)}
          onChange={open}
        />
        {basket && (
          <>
            <button type="button" className="button" onClick={() => edit(basket)}>
              Edit
            </button>
            <button type="button" className="button" onClick={() => remove(basket)}>
              Delete
            </button>
          </>
        )}
        {create}
      </div>
      {basket ? (
        <BasketFigures key={basket.id} comparison={comparison} basket={basket} />
      ) : (
        <Empty title="This basket is not here" />
      )}
    </>
  );
}
