import { withField } from './edit.ts';
import type { Recipe } from './schema.ts';

/** Where one shop's recipe works out `effective_price`, a shop with no deals has its price as that. */
export function withEffectivePrices<Stored extends { recipe: Recipe }>(
  all: readonly Stored[],
): readonly Stored[] {
  const isComputed = ({ recipe: { fields } }: Stored) =>
    fields.effective_price?.type === 'money' && fields.effective_price.formula;
  if (!all.some(isComputed)) return all;
  return all.map((stored) => {
    const { price, effective_price } = stored.recipe.fields;
    if (!price || effective_price) return stored;
    const field = { type: 'money', formula: 'price' } as const;
    return { ...stored, recipe: withField(stored.recipe, 'effective_price', field) };
  });
}
