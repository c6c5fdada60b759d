import { expect, test } from 'vitest';
import { withField, withFieldRenamed } from '../../core/recipe/edit.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import { jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';

test('a followed field is still followed under a new name', async () => {
  const { add, store, id } = await openShop();
  const recipe = withField(SHOP_RECIPE, 'half', { type: 'money', formula: 'price / 2' });
  await add(jsonl(pricesOf([10, 12])), recipe);
  await store.followField(await id(), 'half');
  await store.setRecipe(await id(), withFieldRenamed(recipe, 'half', 'share'));
  expect(followedIn((await store.viewCollection(await id())).columns).name).toBe('share');
});
