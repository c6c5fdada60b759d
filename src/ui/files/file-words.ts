import { DAY } from '../../core/days.ts';
import type { ImportView, TimeOrigin } from '../../core/views.ts';
import { formatDay, formatNumber, formatTime } from '../../display/format.ts';

const SOURCES_NAMED = 2;
const timeRanges = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'short',
  timeZone: 'UTC',
});

export const ORIGINS: Record<TimeOrigin, { label: string; phrase: string }> = {
  records: { label: 'Its records', phrase: 'from its records' },
  name: { label: 'Its name', phrase: 'from its name' },
  title: { label: 'Its title', phrase: 'from its title' },
  modified: { label: 'Last modified', phrase: 'from its modification time' },
  set: { label: 'Set by you', phrase: 'set by you' },
};

export function scrapeTimeOf({ scraped }: ImportView): string {
  if (!scraped) return '–';
  const { first, last, days } = scraped;
  if (days > 1) return `${formatDay(first)} – ${formatDay(last)}`;
  if (first === last) return first % DAY === 0 ? formatDay(first) : formatTime(first);
  return timeRanges.formatRange(first, last);
}

export function sourcesOf({ heldSources }: ImportView, named = SOURCES_NAMED): string {
  const more = heldSources.length - named;
  return `${heldSources.slice(0, named).join(', ') || '–'}${more > 0 ? ` and ${formatNumber(more)} more` : ''}`;
}
