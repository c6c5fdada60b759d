import { useQuery } from '@tanstack/react-query';
import { store } from '../../client/store.ts';
import type { Basket, Weights } from '../../core/comparison/basket.ts';
import {
  type Contents,
  chosenContents,
  valuesToMatch,
  weightedContents,
} from '../../core/comparison/basket-lines.ts';
import { LarderError } from '../../core/errors.ts';
import type { CollectionView } from '../../core/views.ts';
import { tablesKey, useCollection } from '../shared/data.ts';
import { wholeRows } from './whole-rows.ts';

export function useContents(basket: Basket): { contents: Contents | undefined; error: Error | null } {
  const collection = useCollection();
  const { weights } = basket;
  const { data, error } = useQuery({
    queryKey: [...tablesKey(collection), 'weights', weights],
    queryFn: () => (weights ? readWeights(collection, weights) : null),
  });
  return { contents: weights ? (data ?? undefined) : chosenContents(basket), error };
}

async function readWeights({ id, columns, lookups }: CollectionView, weights: Weights): Promise<Contents> {
  const lookup = lookups.find(({ name }) => name === weights.table);
  if (!lookup) throw new LarderError(`The table ${weights.table} has been deleted. Edit the basket.`);
  const [rows, values] = await Promise.all([
    store.lookupRows(id, lookup.name, 0, lookup.rowCount),
    wholeRows(id, valuesToMatch(columns, weights)),
  ]);
  return weightedContents(
    columns,
    weights,
    { ...lookup, rows },
    values.map(({ value }) => String(value)),
  );
}
