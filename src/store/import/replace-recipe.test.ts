import { expect, test } from 'vitest';
import { withField, withFieldRenamed } from '../../core/recipe/edit.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import { jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';

test('the followed field, views, rules and baskets follow a field to its new name', async () => {
  const { add, store, id } = await openShop();
  const recipe = withField(SHOP_RECIPE, 'half', { type: 'money', formula: 'price / 2' });
  await add(jsonl(pricesOf([10, 12])), recipe);
  await store.followField(await id(), 'half');
  const filter = { conditions: [{ field: 'half', max: 5 }] };
  await store.saveView(await id(), { id: 'v', name: 'Cheap', filter, sort: 'half' });
  await store.saveRule(await id(), {
    id: 'r',
    trigger: { kind: 'below', price: '1', field: 'half' },
    scope: filter,
  });
  const weights = {
    table: 'costs',
    keyColumn: 'sku',
    weightColumn: 'cost',
    field: 'half',
    matching: 'exact',
    pick: 'cheapest',
  };
  await store.saveBasket(await id(), { id: 'b', name: 'Weekly', lines: [], weights });
  await store.setRecipe(await id(), withFieldRenamed(recipe, 'half', 'share'));
  const { columns, views, rules, baskets } = await store.viewCollection(await id());
  expect(baskets).toMatchObject([{ weights: { ...weights, field: 'share' } }]);
  const renamed = { conditions: [{ field: 'share' }] };
  expect([followedIn(columns).name, views, rules.at(-1)]).toMatchObject([
    'share',
    [{ filter: renamed, sort: 'share' }],
    { trigger: { field: 'share' }, scope: renamed },
  ]);
});
