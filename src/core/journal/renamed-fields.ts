/** What names a field follows it to its new name. */
import { jsonOf } from '../clean/json.ts';
import type { Condition } from '../items/filter.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { Collection } from './collection.ts';
import type { Change } from './entries.ts';

export function changesForRenames(collection: Collection, recipeId: string, after: Recipe): Change[] {
  const { id: collectionId, recipes, followed, views, rules, marks, baskets } = collection;
  const others = [...recipes.values()].filter(({ id }) => id !== recipeId);
  const renames = renamesBetween(recipes.get(recipeId)?.recipe ?? after, after);
  for (const name of renames.keys())
    if (others.some(({ recipe }) => recipe.fields[name])) renames.delete(name);

  const renamed = (name: string) => renames.get(name) ?? name;
  const within = <Filter extends { conditions?: Condition[] }>(filter: Filter): Filter => ({
    ...filter,
    conditions: filter.conditions?.map((one) => ({ ...one, field: renamed(one.field) })),
  });
  const isSame = (a: object, b: object) => JSON.stringify(a) === JSON.stringify(b);
  const changes: Change[] = [];
  if (followed && renames.has(followed))
    changes.push({ type: 'follow-field', collectionId, field: renamed(followed) });
  for (const old of views.values()) {
    const view = {
      ...old,
      filter: within(old.filter),
      columns: old.columns?.map(renamed),
      sort: old.sort && renamed(old.sort),
    };
    if (!isSame(view, old)) changes.push({ type: 'save-view', collectionId, view });
  }
  for (const old of rules.values()) {
    const field = 'field' in old.trigger && old.trigger.field;
    const rule = {
      ...old,
      scope: within(old.scope),
      trigger: { ...old.trigger, ...(field && { field: renamed(field) }) },
    };
    if (!isSame(rule, old)) changes.push({ type: 'save-rule', collectionId, rule, keepsAlerts: true });
  }
  for (const mark of marks.values())
    if (mark.field && renames.has(mark.field))
      changes.push({ type: 'set-mark', collectionId, mark: { ...mark, field: renamed(mark.field) } });
  for (const { weights, ...basket } of baskets.values())
    if (weights && renames.has(weights.field))
      changes.push({
        type: 'save-basket',
        collectionId,
        basket: { ...basket, weights: { ...weights, field: renamed(weights.field) } },
      });
  return changes;
}

/** A field that is renamed keeps its place, its type and its column. Its formula may name others that are renamed. */
export function renamesBetween(before: Recipe, after: Recipe): Map<string, string> {
  const originOf = ({ type, from }: Field) => jsonOf([type, from]);
  const fields = Object.entries(after.fields);
  return new Map(
    Object.entries(before.fields).flatMap(([name, field], index) => {
      const [other, next] = fields[index] ?? [];
      const isRenamed =
        other && next && !after.fields[name] && !before.fields[other] && originOf(field) === originOf(next);
      return isRenamed ? [[name, other]] : [];
    }),
  );
}
