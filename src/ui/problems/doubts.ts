import type { Doubt } from '../../core/history/rows.ts';
import type { SuspectView } from '../../core/views.ts';
import { formatMoney } from '../../display/format.ts';

export const DOUBTS: Record<Doubt, { label: string; meaning: string; advice: string }> = {
  spike: {
    label: 'Far off its neighbours',
    meaning: 'The price is five times off its neighbours, and did not last',
    advice: 'One that holds for three sightings is believed.',
  },
  'not-positive': {
    label: 'Zero or less',
    meaning: 'The price is zero or less',
    advice: 'Scrapers often write 0 where a page has no price.',
  },
  'out-of-bounds': {
    label: "Outside the recipe's bounds",
    meaning: "The price is outside the recipe's bounds",
    advice: "If many are real, widen the price's bounds in the recipe.",
  },
  conflict: {
    label: 'Two prices at one time',
    meaning: 'Another record had another price at the same time',
    advice: 'If the records are of another shop or a later scrape, change the source or time of their file.',
  },
  unhealthy: {
    label: 'From a broken scrape',
    meaning: 'It was seen only on days whose prices were broken',
    advice: 'If such a day is right, accept it as a new level on the Health screen.',
  },
  marked: { label: 'Marked by you', meaning: 'You marked this price', advice: '' },
};

/** Why a price is suspect, with the prices around it where they are the reason. */
export function reasonOf(
  { doubt, before, after }: SuspectView,
  format: (amount: string) => string = formatMoney,
): string {
  if (doubt !== 'spike') return DOUBTS[doubt].label;
  return [before && `${format(before)} before`, after && `${format(after)} after`].filter(Boolean).join(', ');
}
