import { useQuery } from '@tanstack/react-query';
import type { Basket } from '../../core/comparison/basket.ts';
import { type Contents, chosenContents, readWeights } from '../../core/comparison/basket-lines.ts';
import { lookupsOf } from '../overview/use-answer.ts';
import { tablesKey, useCollection } from '../shared/data.ts';
import { wholeRows } from './whole-rows.ts';

export function useContents(basket: Basket): { contents: Contents | undefined; error: Error | null } {
  const collection = useCollection();
  const [{ id }, { weights }] = [collection, basket];
  const { data, error } = useQuery({
    queryKey: [...tablesKey(collection), 'weights', weights],
    queryFn: () =>
      weights ? readWeights(collection, weights, lookupsOf(id), (sql) => wholeRows(id, sql)) : null,
  });
  return { contents: weights ? (data ?? undefined) : chosenContents(basket), error };
}
