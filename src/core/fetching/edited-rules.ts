/** Brings a fetcher's recipe in step with its edited rules, and keeps what the user has set in it. */
import { amended } from '../recipe/edit.ts';
import { type FieldType, MEANINGFUL_FIELDS } from '../recipe/field-types.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { Fetcher, FieldRule } from './fetcher.ts';
import { PAGE_ITEM } from './log-lines.ts';
import { typeOf } from './recipe.ts';

export interface EditedRecipe {
  recipe: Recipe;
  /** Whether it still reads the records of the earlier rules as they were read. */
  readsEarlierLogs: boolean;
}

const pathsOf = ({ from = [] }: Field) => [from].flat();
const isByMarkup = ({ rules }: Fetcher) => rules.fields.length === 0;
const isWellKnown = (name: string) => MEANINGFUL_FIELDS.has(name) || name === 'name' || name === 'url';

/** `propose` gives the recipe that a new fetcher would get, with this key if its rules allow. */
export function recipeAfterEdit(
  stored: Recipe,
  [before, after]: [Fetcher, Fetcher],
  propose: (fetcher: Fetcher, key?: string[]) => Recipe,
): EditedRecipe {
  const takesOwnNow = after.own && !before.own;
  const [earlier, fresh] = [
    propose(before, stored.key),
    propose(after, takesOwnNow ? undefined : stored.key),
  ];
  const isReadAlike = isByMarkup(before) === isByMarkup(after);
  const newNames = renamedRules(before.rules.fields, after.rules.fields);
  const [earlierPaths, freshPaths] = [earlier, fresh].map(({ fields }) =>
    Object.values(fields).flatMap(pathsOf),
  );

  const fields: Recipe['fields'] = {};
  for (const [name, field] of Object.entries(stored.fields)) {
    const proposed = fresh.fields[name];
    const paths = pathsOf(field);
    const [renamed] = paths.flatMap((path) => newNames.get(path) ?? []);
    const isOrphan = paths.some((path) => earlierPaths?.includes(path) && !freshPaths?.includes(path));
    const added = proposed && pathsOf(proposed).filter((path) => !earlierPaths?.includes(path));
    if (field.formula !== undefined) fields[name] = field;
    else if (!isReadAlike && proposed)
      fields[name] = amended(field, {
        ...spellingOf(proposed),
        currency: field.currency ?? proposed.currency,
      });
    else if (!isReadAlike && paths.some((path) => earlierPaths?.includes(path))) continue;
    else if (added?.length || renamed)
      fields[name] = withPaths(field, added?.length ? added : [renamed ?? '']);
    else if (!isOrphan || proposed || (isByMarkup(after) && isReadAlike)) fields[name] = field;
  }
  const readPaths = Object.values(fields).flatMap(pathsOf);
  for (const [name, field] of Object.entries(fresh.fields)) {
    const isNew = !isReadAlike || !earlier.fields[name] || fresh.key.includes(name);
    const isRenamed = pathsOf(field).some((path) => readPaths.includes(path));
    if (isNew && (!isRenamed || isWellKnown(name) || fresh.key.includes(name))) fields[name] ??= field;
  }
  const gainsCurrency = fresh.fields.price?.currencyFrom && !earlier.fields.price?.currencyFrom;
  for (const [name, field] of gainsCurrency ? Object.entries(fields) : [])
    if (field.type === 'money' && field.from)
      fields[name] = { currencyFrom: fresh.fields.price?.currencyFrom, ...field };

  const key = !takesOwnNow && stored.key.every((name) => fields[name]) ? stored.key : fresh.key;
  const keepsFields = Object.keys(stored.fields).every((name) => fields[name]);
  return {
    recipe: { ...stored, key, fields },
    readsEarlierLogs: isReadAlike && keepsFields && key.join() === stored.key.join(),
  };
}

/** Markup has its own way to write amounts and currencies, which must not outlast it or carry over to it. */
function spellingOf({ from, decimal, currencyFrom }: Field): Partial<Field> {
  return { from, decimal, currencyFrom, centsFrom: undefined, scale: undefined, invert: undefined };
}

/** The earlier paths stay, for the earlier records. The key of a known item comes before all. */
function withPaths(field: Field, added: string[]): Field {
  const paths = [...new Set([...added, ...pathsOf(field)])];
  const isOfItem = (path: string) => Number(path.startsWith(`${PAGE_ITEM}.`));
  return { ...field, from: paths.sort((a, b) => isOfItem(b) - isOfItem(a)) };
}

/** A price goes by too many names for each to be known as one. */
const isOfKind = (rule: FieldRule, type: FieldType) =>
  typeOf(rule) === 'text' ? type === 'money' : typeOf(rule) === type;

/** By old name, the new one of each rule that reads the same element, or the same kind of value in the same row. */
function renamedRules(before: readonly FieldRule[], after: readonly FieldRule[]): Map<string, string> {
  const isIn = (rules: readonly FieldRule[], { name }: FieldRule) => rules.some((rule) => rule.name === name);
  const added = after.filter((rule) => !isIn(before, rule));
  const pairs = before.flatMap((old, row): [string, string][] => {
    const successor =
      added.find(({ selector, attribute }) => selector === old.selector && attribute === old.attribute) ??
      added.find((rule) => rule === after[row] && isOfKind(rule, typeOf(old)));
    return successor && !isIn(after, old) ? [[old.name, successor.name]] : [];
  });
  return new Map(pairs);
}
