import { SHELF_PRICE, withUnit, wordsFor } from '../recipe/followed.ts';
import { LEAST_DROP_PERCENT, type Trigger } from './rule.ts';

/** What a rule found. Prices are packed money. */
export interface Alert {
  ruleId: string;
  trigger: Trigger;
  time: number;
  source: string;
  item?: { id: string; title: string; url: string | null };
  /** The watched page that gives no price. */
  link?: string;
  oldPrice?: string;
  price?: string;
  /** The field that the prices are of, unless it is the shelf price. */
  field?: string;
  /** What a unit price is for. */
  unit?: string;
  /** The offer that undercut `price`. */
  rival?: { source: string; itemId: string; price: string };
  /** The fields that changed, the faults of a scrape or a link, or an undercut in words. */
  details?: string[];
}

export const alertIdOf = ({ ruleId, time, source, item, link, rival }: Alert) =>
  `${ruleId} ${link ?? item?.id ?? source} ${time}${rival ? ` ${rival.source}` : ''}`;

export const subjectOf = ({ item, link, source }: Alert) => item?.title ?? link ?? source;

/** `followed` is the field that drops, rises and lows are of. The shelf price goes without saying. */
export function describeTrigger(
  trigger: Trigger,
  spell: (price: string) => string,
  followed = SHELF_PRICE,
): string {
  const name = trigger.kind === 'below' ? (trigger.field ?? SHELF_PRICE) : followed;
  const ofField = name === SHELF_PRICE ? '' : ` in ${wordsFor({ name })}`;
  switch (trigger.kind) {
    case 'drop':
      return trigger.percent === LEAST_DROP_PERCENT
        ? `Drop${ofField || ' in price'}`
        : `Drop of ${trigger.percent}% or more${ofField}`;
    case 'rise':
      return `Rise of ${trigger.percent}% or more${ofField}`;
    case 'below':
      return `Below ${spell(trigger.price)}${ofField}`;
    case 'all-time-low':
      return `All-time low${ofField}`;
    case 'undercut':
      return `Undercut${ofField}`;
    case 'back-in-stock':
      return 'Back in stock';
    case 'new':
      return 'New item';
    case 'enters':
      return 'New match';
    case 'delisted':
      return 'Delisted';
    case 'changed':
      return 'Any change';
    case 'unhealthy':
      return 'Unhealthy scrape';
    case 'no-price':
      return 'No price for a day';
  }
}

/** "b.example asks 9.50 EUR, and you 10.00 EUR". Undefined for any other alert than an undercut. */
export function describeRival({ rival, price, unit }: Partial<Alert>, spell: (price: string) => string) {
  if (!rival || !price) return undefined;
  return `${rival.source} asks ${withUnit(spell(rival.price), unit)}, and you ${withUnit(spell(price), unit)}`;
}

export function describeAlert(alert: Alert, spell: (price: string) => string): string {
  const prices = [alert.oldPrice, alert.price]
    .flatMap((price) => (price ? withUnit(spell(price), alert.unit) : []))
    .join(' → ');
  // An undercut's details have its prices already.
  const facts = [alert.details?.join(', '), !alert.rival && prices].filter(Boolean).join('; ');
  return `${subjectOf(alert)}: ${describeTrigger(alert.trigger, spell, alert.field)}${facts && ` (${facts})`}`;
}
