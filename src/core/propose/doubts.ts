export type { RecipeDoubt } from './doubt.ts';
export { keyDoubt } from './key-doubt.ts';
export { priceDoubt } from './price-doubt.ts';
