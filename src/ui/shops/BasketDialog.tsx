import { useState } from 'react';
import { store } from '../../client/store.ts';
import type { Basket, Weights } from '../../core/comparison/basket.ts';
import { matchableFields } from '../../core/comparison/basket-lines.ts';
import { messageOf } from '../../core/errors.ts';
import { isNumeric } from '../../core/lookups/cells.ts';
import type { StoredLookup } from '../../core/lookups/schema.ts';
import type { CollectionView } from '../../core/views.ts';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { Select } from '../shared/Select.tsx';

const MATCHINGS = [
  ['exact', 'The whole value'],
  ['keyword', 'A keyword within it'],
] as const;
const PICKS = [
  ['cheapest', 'The cheapest'],
  ['average', 'Their average'],
] as const;

const numbersIn = ({ columns }: StoredLookup) => columns.filter(isNumeric).map(({ name }) => name);

/** The first column holds the keys, as in a lookup. A field of its name is matched whole, or else names by keyword. */
function proposedWeights(lookup: StoredLookup, fields: readonly string[]): Weights {
  const keyColumn = lookup.columns[0]?.name ?? '';
  const numbers = numbersIn(lookup);
  const sameName = fields.find((field) => field.toLowerCase() === keyColumn.toLowerCase());
  return {
    table: lookup.name,
    keyColumn,
    weightColumn: numbers.find((name) => /weight|quantity|qty/i.test(name)) ?? numbers.at(-1) ?? '',
    field: sameName ?? (fields.includes('name') ? 'name' : 'key'),
    matching: sameName ? 'exact' : 'keyword',
    pick: sameName === 'category' ? 'average' : 'cheapest',
  };
}

interface Props {
  collection: CollectionView;
  old: Basket | undefined;
  /** Gets the id of the saved basket. */
  reply(basketId?: string): void;
}

export function BasketDialog({ collection, old, reply }: Props) {
  const [name, setName] = useState(old?.name ?? '');
  const [weights, setWeights] = useState(old?.weights);
  const [error, setError] = useState('');
  const fields = matchableFields(collection.columns);
  const tables = collection.lookups.filter((lookup) => numbersIn(lookup).length > 0);
  const table = tables.find((one) => one.name === weights?.table);

  async function save() {
    const basket = {
      id: old?.id ?? crypto.randomUUID(),
      name: name.trim(),
      lines: old?.lines ?? [],
      weights,
    };
    if (basket.name === '') return setError('Give the basket a name.');
    if (collection.baskets.some((other) => other.id !== basket.id && other.name === basket.name))
      return setError('There is a basket of that name already.');
    await store.saveBasket(collection.id, basket).then(
      () => reply(basket.id),
      (failure) => setError(messageOf(failure)),
    );
  }
  const setting = <Name extends keyof Weights>(of: Weights, key: Name) => ({
    value: of[key],
    onChange: (value: Weights[Name] | undefined) => setWeights({ ...of, [key]: value }),
  });

  return (
    <Dialog
      title={old ? 'Edit basket' : 'New basket'}
      onCancel={() => reply()}
      onSubmit={save}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary">
            Save
          </button>
        </>
      }
    >
      <label className="labelled">
        Name
        <input data-autofocus required value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      <Select
        label="Contents"
        none="Items that I choose"
        value={weights?.table}
        options={tables.map((one) => [one.name, `The table ${one.name}`] as const)}
        onChange={(chosen) => {
          const lookup = tables.find((one) => one.name === chosen);
          setWeights(lookup && proposedWeights(lookup, fields));
        }}
      />
      {tables.length === 0 && (
        <p className="muted">For a table of weights, first add it on the Files screen.</p>
      )}
      {weights && table && (
        <>
          <Select
            label="Column of weights"
            options={numbersIn(table)}
            {...setting(weights, 'weightColumn')}
          />
          <Select
            label="Column of keys"
            options={table.columns.map((column) => column.name)}
            {...setting(weights, 'keyColumn')}
          />
          <Select label="Field to find the keys in" options={fields} {...setting(weights, 'field')} />
          <Select label="A key is" options={MATCHINGS} {...setting(weights, 'matching')} />
          <Select label="Of several items at a shop, take" options={PICKS} {...setting(weights, 'pick')} />
        </>
      )}
      {error && (
        <p className="notice error" role="alert">
          {error}
        </p>
      )}
    </Dialog>
  );
}
