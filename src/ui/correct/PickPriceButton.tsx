import type { PageToCorrect } from '../../core/web/site-rules/choice.ts';
import { useCollection } from '../shared/data.ts';
import { correctFetchedPrice } from './correct-price.tsx';

export function PickPriceButton({ look = 'link', ...target }: PageToCorrect & { look?: 'link' | 'button' }) {
  const { id } = useCollection();
  return (
    <button type="button" className={look} onClick={() => correctFetchedPrice(id, target)}>
      Pick the price
    </button>
  );
}
