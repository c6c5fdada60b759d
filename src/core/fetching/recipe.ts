import { currencyOfHost } from '../clean/currency.ts';
import { isOfSavedPages } from '../formats/html/record-keys.ts';
import { labelOf, says } from '../propose/labels.ts';
import { type Column, columnsOf } from '../recipe/columns.ts';
import { type FieldType, MEANINGFUL_FIELDS } from '../recipe/field-types.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { Fetcher, FieldRule } from './fetcher.ts';
import { FETCHED_AT, PAGE_ITEM, PAGE_SOURCE } from './log-lines.ts';

const AMOUNT = { type: 'money', currencyFrom: 'currency', decimal: '.' } as const;

const MARKUP: Record<string, Omit<Field, 'from'>> = {
  name: { type: 'text' },
  price: AMOUNT,
  regular_price: AMOUNT,
  in_stock: { type: 'stock' },
  sku: { type: 'text' },
  gtin: { type: 'text' },
  brand: { type: 'text' },
  category: { type: 'text' },
  url: { type: 'url' },
};

export const isOfFetcher = ({ source }: Recipe) =>
  source !== undefined && 'from' in source && source.from === PAGE_SOURCE;

/**
 * The recipe that reads a fetcher's records. `others` are the collection's other recipes, whose items the fetched pages
 * should join. `earlierKey` is kept if the rules still give it.
 */
export function recipeFor(
  fetcher: Fetcher,
  hosts: readonly string[],
  others: readonly Recipe[],
  earlierKey?: string[],
): Recipe {
  const columns = columnsOf(others);
  const sibling = others.findLast((one) => one.fields.url && !isOfSavedPages(one));
  const fields =
    fetcher.rules.fields.length > 0
      ? ruleFields(fetcher.rules.fields, columns)
      : markupFields(fetcher, columns);
  if (!fetcher.rules.each) fields.url ??= { from: 'url', type: 'url' };

  const currency = others.findLast((one) => one.fields.price?.currency)?.fields.price?.currency;
  const [local, ...more] = new Set(hosts.map(currencyOfHost));
  const usual = (fetcher.own && currency) || (more.length === 0 && local) || undefined;
  // With no rules each page's currency is settled as it is read, since the list may gain shops of any country.
  if (usual && fetcher.rules.fields.length > 0)
    for (const field of Object.values(fields)) if (field.type === 'money') field.currency = usual;

  const isGiven = (names: string[]) => fetcher.own || names.every((name) => fields[name]);
  const key = [earlierKey, sibling?.key].find((names) => names && isGiven(names)) ?? [
    ['url', 'sku', 'name'].find((name) => fields[name]) ?? Object.keys(fields)[0] ?? '',
  ];
  for (const name of new Set([...key, ...(fields.url ? ['url'] : [])])) {
    const { from = name, ...field } = fields[name] ?? {};
    const { type = 'text', tracked = true, canonical } = columns.find((column) => column.name === name) ?? {};
    fields[name] = {
      type,
      ...field,
      from: [`${PAGE_ITEM}.${name}`, from].flat(),
      ...(!tracked && { track: false }),
      ...(canonical && { canonical }),
    };
  }
  return { name: fetcher.name, key, source: { from: PAGE_SOURCE }, time: FETCHED_AT, partial: true, fields };
}

/**
 * When a fetcher revisits a collection's own items, it reads only price and stock: a reworded name would show as a
 * change.
 */
export function markupFields(
  { own }: Pick<Fetcher, 'own'>,
  columns: readonly Column[],
): Record<string, Field> {
  const has = (name: string) => columns.some((column) => column.name === name);
  const isWanted = (name: string) => {
    if (own) return name === 'price' || (name === 'in_stock' && has(name));
    return columns.length === 0 || has(name) || ['name', 'price', 'in_stock'].includes(name);
  };
  const wanted = Object.entries(MARKUP).filter(([name]) => isWanted(name));
  return Object.fromEntries(
    wanted.map(([name, field]) => [name, { from: name, ...field, ...asInCollection(name, columns) }]),
  );
}

function ruleFields(rules: readonly FieldRule[], columns: readonly Column[]): Record<string, Field> {
  const names = rules.map(({ name }) => name);
  const hasCurrency = names.includes('currency');
  const entries = rules.map((rule): [string, Field] => {
    const type = typeOf(rule);
    const meaning =
      type === 'stock' ? 'in_stock' : rule.name.toLowerCase() === 'title' ? 'name' : rule.name.toLowerCase();
    const name = names.includes(meaning) ? rule.name : meaning;
    const currencyFrom = type === 'money' && hasCurrency && { currencyFrom: 'currency' };
    return [name, { from: rule.name, type, ...currencyFrom, ...asInCollection(name, columns) }];
  });
  return Object.fromEntries(entries);
}

export function typeOf({ name, attribute, list }: FieldRule): FieldType {
  const label = labelOf(name);
  const [required] = MEANINGFUL_FIELDS.get(name.toLowerCase()) ?? [];
  if (required) return required;
  if (list) return 'json';
  if (says(label, 'url') || ['href', 'src'].includes(attribute ?? '')) return 'url';
  if (says(label, 'price') && !says(label, 'currency')) return 'money';
  return says(label, 'stock') ? 'stock' : 'text';
}

function asInCollection(name: string, columns: readonly Column[]): Partial<Field> {
  const column = columns.find((one) => one.name === name);
  return column ? { type: column.type, ...(!column.tracked && { track: false }) } : {};
}
