import type { Scope } from '../../core/alerts/rule.ts';
import { formatNumber } from '../shared/format.ts';

const STOCK = { in: 'in stock', out: 'out of stock', unknown: 'of unknown stock' };

export function describeScope({
  itemId,
  search,
  source,
  category,
  stock,
  minPrice,
  maxPrice,
}: Scope): string {
  if (itemId) return 'this item';
  const parts = [
    search && `matching “${search}”`,
    category && `in ${category}`,
    source && `from ${source}`,
    stock && STOCK[stock],
    minPrice !== undefined && `at ${formatNumber(minPrice)} or more`,
    maxPrice !== undefined && `at up to ${formatNumber(maxPrice)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `items ${parts.join(', ')}` : 'all items';
}
