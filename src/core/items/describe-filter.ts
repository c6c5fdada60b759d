/** A filter in words. */
import { conditionsIn, type FilterContext, faultOf } from './conditions.ts';
import { fieldNamed, fieldWords } from './fields.ts';
import type { Condition, Filter } from './filter.ts';

const VALUES_NAMED = 4;
const [FIRST_TIME, LAST_TIME] = [Date.parse('0001-01-01'), Date.parse('9999-12-31')];
const NUMBERS = new Intl.NumberFormat(undefined, { maximumFractionDigits: 10 });
const DAYS = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

/** A bound may be any number, but a date may not. */
export const nearestDate = (time: number) => new Date(Math.min(Math.max(time, FIRST_TIME), LAST_TIME));

/** Such as "city is Kraków" or "price up to 500,000 PLN". */
export function describeCondition(condition: Condition, context: FilterContext): string {
  const { field, isEmpty, oneOf, contains, min, max } = condition;
  const type = condition.kind === 'time' ? 'time' : fieldNamed(field, context.columns)?.type;
  const { currency = context.currencies.length > 1 ? context.currency : null } = condition;
  function spell(value: string | number | boolean): string {
    if (typeof value === 'string') return value;
    if (typeof value === 'boolean') return type === 'stock' ? (value ? 'in' : 'out') : value ? 'yes' : 'no';
    if (type === 'time') return DAYS.format(nearestDate(value));
    const unit = field === 'price_change_pct' ? '%' : type === 'money' && currency ? ` ${currency}` : '';
    return NUMBERS.format(value) + unit;
  }
  const parts: string[] = [];
  if (isEmpty !== undefined) parts.push(isEmpty ? 'is empty' : 'is not empty');
  if (oneOf) {
    const named = oneOf.slice(0, VALUES_NAMED).map(spell);
    if (oneOf.length > VALUES_NAMED) named.push(`${oneOf.length - VALUES_NAMED} more`);
    parts.push(`is ${named.join(' or ') || 'nothing'}`);
  }
  if (contains) parts.push(`contains “${contains}”`);
  if (min !== undefined && max !== undefined)
    parts.push(spell(min) === spell(max) ? `is ${spell(min)}` : `from ${spell(min)} to ${spell(max)}`);
  else if (min !== undefined) parts.push(`${type === 'time' ? 'from' : 'at least'} ${spell(min)}`);
  else if (max !== undefined) parts.push(`up to ${spell(max)}`);
  return `${fieldWords(field)} ${parts.join(' and ') || 'is anything'}`;
}

/** Such as "all items", or "live items matching “oil”, where unit is l". */
export function describeFilter(filter: Filter & { watched?: true }, collection: FilterContext): string {
  const { search, status, suspect, watched } = filter;
  const conditions = conditionsIn(filter, collection.columns).map(
    (condition) =>
      describeCondition(condition, collection) +
      (faultOf(condition, collection.columns)
        ? ' (no item passes: the field is gone or has changed type)'
        : ''),
  );
  const parts = [
    watched && 'that you watch',
    status === 'out of view' && 'that are out of view',
    search?.trim() && `matching “${search.trim()}”`,
    suspect && (suspect === 'now' ? 'with a suspect price' : 'that have had a suspect price'),
    conditions.length > 0 && `where ${conditions.join(', ')}`,
  ].filter(Boolean);
  const items = status && status !== 'out of view' ? `${status} items` : 'items';
  return parts.length > 0 || status ? `${items} ${parts.join(', ')}`.trim() : 'all items';
}
