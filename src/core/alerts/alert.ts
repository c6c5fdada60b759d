import type { Trigger } from './rule.ts';

/** What a rule found. Prices are packed money. */
export interface Alert {
  ruleId: string;
  trigger: Trigger;
  time: number;
  source: string;
  item?: { id: string; title: string; url: string | null };
  oldPrice?: string;
  price?: string;
  /** The fields that changed, or the faults of a scrape. */
  details?: string[];
}

export const alertIdOf = ({ ruleId, time, source, item }: Alert) => `${ruleId} ${item?.id ?? source} ${time}`;

export const subjectOf = ({ item, source }: Alert) => item?.title ?? source;

export function describeTrigger(trigger: Trigger, spell: (price: string) => string): string {
  switch (trigger.kind) {
    case 'drop':
      return `Drop of ${trigger.percent}% or more`;
    case 'rise':
      return `Rise of ${trigger.percent}% or more`;
    case 'below':
      return `Below ${spell(trigger.price)}`;
    case 'all-time-low':
      return 'All-time low';
    case 'back-in-stock':
      return 'Back in stock';
    case 'new':
      return 'New item';
    case 'delisted':
      return 'Delisted';
    case 'changed':
      return 'Any change';
    case 'unhealthy':
      return 'Unhealthy scrape';
  }
}

export function describeAlert(alert: Alert, spell: (price: string) => string): string {
  const prices = [alert.oldPrice, alert.price].flatMap((price) => (price ? spell(price) : [])).join(' → ');
  const facts = [alert.details?.join(', '), prices].filter(Boolean).join('; ');
  return `${subjectOf(alert)}: ${describeTrigger(alert.trigger, spell)}${facts && ` (${facts})`}`;
}
