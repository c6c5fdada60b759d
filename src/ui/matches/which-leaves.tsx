import type { ItemPair } from '../../core/matching/decisions.ts';
import type { PairItem } from '../../core/matching/review.ts';
import { countOf } from '../../display/format.ts';
import { ask } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';

const MOST_NAMED = 5;

const describe = ({ name, source }: PairItem) => `${name} (${source})`;

/** Parting two items of a larger product does not say which of them the others stay with. Resolves to an item's id. */
export function askWhichLeaves(pair: ItemPair, product: PairItem[], isOtherPack: boolean) {
  const choices = pair.flatMap((id) => product.find((item) => item.id === id) ?? []);
  const others = product.filter(({ id }) => !pair.includes(id));
  return ask<string>((reply) => (
    <Dialog
      title={isOtherPack ? 'Which one is the other pack?' : 'Which one leaves the product?'}
      onCancel={() => reply()}
      actions={<CancelButton onClick={() => reply()} />}
    >
      {choices.map((item) => (
        <button key={item.id} type="button" className="button leaver" onClick={() => reply(item.id)}>
          {describe(item)}
        </button>
      ))}
      <p>The other stays linked to:</p>
      <ul>
        {others.slice(0, MOST_NAMED).map((item) => (
          <li key={item.id}>{describe(item)}</li>
        ))}
        {others.length > MOST_NAMED && <li>{countOf(others.length - MOST_NAMED, 'more item')}</li>}
      </ul>
    </Dialog>
  ));
}
