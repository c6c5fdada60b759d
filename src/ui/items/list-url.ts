/** What the Items screen shows, as the parameters of its URL. */
import type { Condition, SavedView } from '../../core/items/filter.ts';

export const STOCK_FILTERS = [
  ['in', 'In stock'],
  ['out', 'Out of stock'],
  ['unknown', 'Stock unknown'],
] as const;

export const STATUSES = [
  ['live', 'Live'],
  ['delisted', 'Delisted'],
  ['out of view', 'Out of view'],
] as const;

/** In the URL, since no status there means live items. */
export const ANY_STATUS = 'any';

export const SUSPECT_FILTERS = [
  ['ever', 'Ever suspect'],
  ['now', 'Suspect now'],
] as const;

/** What a view saves. */
export type ListState = Omit<SavedView, 'id' | 'name'>;
export type ListParams = Partial<ReturnType<typeof paramsOf>>;

/** No item passes it, so that a link which was cut short does not show more than it meant to. */
export const UNREADABLE: Condition = { field: '' };

/** An empty one is left out of the URL. */
export function paramsOf({ filter, columns, sort, descending }: ListState) {
  return {
    q: filter.search ?? '',
    source: filter.source ?? '',
    category: filter.category ?? '',
    status: String(filter.status ?? ''),
    stock: String(filter.stock ?? ''),
    suspect: String(filter.suspect ?? ''),
    min: String(filter.minPrice ?? ''),
    max: String(filter.maxPrice ?? ''),
    where: spellConditions(filter.conditions ?? []),
    cols: spellColumns(columns),
    sort: sort ?? '',
    desc: descending ? '1' : '',
  };
}

export function stateOf(params: ListParams): ListState {
  return {
    filter: {
      search: params.q || undefined,
      source: params.source || undefined,
      category: params.category || undefined,
      status: STATUSES.find(([value]) => value === params.status)?.[0],
      stock: STOCK_FILTERS.find(([value]) => value === params.stock)?.[0],
      suspect: SUSPECT_FILTERS.find(([value]) => value === params.suspect)?.[0],
      minPrice: numberIn(params.min),
      maxPrice: numberIn(params.max),
      conditions: params.where ? conditionsFrom(params.where) : undefined,
    },
    columns: params.cols
      ? params.cols.split(',').map((name) => name.replaceAll('%2C', ',').replaceAll('%25', '%'))
      : undefined,
    sort: params.sort || undefined,
    descending: Boolean(params.desc),
  };
}

export const spellColumns = (names: readonly string[] = []) =>
  names.map((name) => name.replace(/[%,]/g, encodeURIComponent)).join();

const PARTS: Record<keyof Condition, (value: unknown) => boolean> = {
  field: (value) => typeof value === 'string',
  kind: (value) => ['text', 'number', 'money', 'time', 'boolean'].includes(value as string),
  currency: (value) => value === null || typeof value === 'string',
  oneOf: (value) =>
    Array.isArray(value) &&
    value.every((one) => ['string', 'boolean'].includes(typeof one) || Number.isFinite(one)),
  contains: (value) => typeof value === 'string',
  min: Number.isFinite,
  max: Number.isFinite,
  isEmpty: (value) => typeof value === 'boolean',
};

/** Its keys are in one order, so that equal conditions are spelt alike. */
export const spellConditions = (conditions: readonly Condition[]) =>
  conditions.length > 0 ? JSON.stringify(conditions, Object.keys(PARTS)) : '';

/** Checked by hand, since the schema's library would have to load before any item could show. */
function conditionsFrom(text: string): Condition[] {
  const isCondition = (given: object) =>
    'field' in given &&
    Object.entries(given).every(
      ([part, value]) => Object.hasOwn(PARTS, part) && PARTS[part as keyof Condition](value),
    );
  try {
    const parsed = JSON.parse(text);
    return parsed.every(isCondition) ? parsed : [UNREADABLE];
  } catch {
    return [UNREADABLE];
  }
}

export const numberIn = (text: string | undefined) =>
  text && Number.isFinite(Number(text)) ? Number(text) : undefined;
