import type { ReactNode } from 'react';
import type { ItemView } from '../../core/views.ts';
import { formatRounded } from '../../display/rounded.ts';
import { PercentChange } from '../shared/values.tsx';

const shares = new Intl.NumberFormat(undefined, { style: 'percent', maximumFractionDigits: 1 });

/** What the history says of an item, wherever it is shown in full. A value is null where it is not known. */
export const figuresFor = (words: string): { label: string; of(item: ItemView): ReactNode }[] => [
  {
    label: `Since first ${words}`,
    of: ({ figures: { sinceFirstPct } }) =>
      sinceFirstPct === null ? null : <PercentChange percent={sinceFirstPct} />,
  },
  { label: '30-day average', of: ({ figures: { average30 } }) => average30 && formatRounded(average30) },
  { label: '90-day average', of: ({ figures: { average90 } }) => average90 && formatRounded(average90) },
  {
    label: 'Time out of stock',
    of: ({ figures: { soldOutShare } }) => (soldOutShare === null ? null : shares.format(soldOutShare)),
  },
];
