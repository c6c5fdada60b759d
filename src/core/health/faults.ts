import { SHELF_PRICE, wordsFor } from '../recipe/followed.ts';

/** `field` is set where the fault is in the followed field, and not in the shelf price. */
export type PriceFault = ({ kind: 'factor'; factor: number } | { kind: 'zero' | 'same'; share: number }) & {
  field?: string;
};

export type Fault =
  | PriceFault
  | { kind: 'short'; items: number; usual: number }
  | { kind: 'empty'; field: string; share: number; usual: number; isFollowed?: true }
  | { kind: 'rejected' | 'replaced' | 'duplicates' | 'stock'; share: number };

export const breaksPrices = ({ kind }: Fault) => kind === 'zero' || kind === 'same' || kind === 'factor';

/**
 * The few prices that are left may well be right, so the history believes them, but alerts wait for the next scrape.
 */
export const losesPrices = (fault: Fault) =>
  fault.kind === 'empty' && (fault.field === SHELF_PRICE || fault.isFollowed === true);

export const breaksStock = (fault: Fault) =>
  fault.kind === 'stock' || (fault.kind === 'empty' && fault.field === 'in_stock');

/** A scrape with too few or repeated rows may be right about those that it has. */
export const breaksValues = ({ kind }: Fault) => kind !== 'short' && kind !== 'duplicates';

export function describeFault(fault: Fault): string {
  const percent = (share: number) => `${Math.round(100 * share)}%`;
  const prices = 'field' in fault && fault.field ? `${wordsFor({ name: fault.field })} amounts` : 'prices';
  switch (fault.kind) {
    case 'short':
      return `Only ${fault.items.toLocaleString('en')} of the usual ${Math.round(fault.usual).toLocaleString('en')} items`;
    case 'empty':
      return `${fault.field} is filled in ${percent(fault.share)} of records, and usually in ${percent(fault.usual)}`;
    case 'rejected':
      return `${percent(fault.share)} of records were rejected`;
    case 'replaced':
      return `${percent(fault.share)} of items were replaced at once`;
    case 'duplicates':
      return `${percent(fault.share)} of rows are duplicates`;
    case 'zero':
      return `${percent(fault.share)} of ${prices} are zero`;
    case 'same':
      return `Nearly all ${prices} are the same`;
    case 'factor': {
      const times = Number(Math.max(fault.factor, 1 / fault.factor).toPrecision(1));
      return `${prices.charAt(0).toUpperCase()}${prices.slice(1)} are about ${times} times ${fault.factor > 1 ? 'higher' : 'lower'} than usual`;
    }
    case 'stock':
      return `The stock of ${percent(fault.share)} of items flipped at once`;
  }
}
