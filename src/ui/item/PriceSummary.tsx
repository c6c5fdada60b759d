import type { ItemDetail, ItemView } from '../../core/views.ts';
import { PercentChange } from '../shared/values.tsx';
import { figuresFor } from './figure-list.tsx';
import { useAmounts } from './use-amounts.ts';

const VERDICTS = {
  low: 'low: it is below its 90-day average.',
  typical: 'typical: it is close to its 90-day average.',
  high: 'high: it is above its 90-day average.',
};

export function PriceSummary({ detail: { item, low, high } }: { detail: ItemDetail }) {
  const { words, format, formatIn } = useAmounts();
  const price = formatIn(item.values);
  const figures = [
    { label: 'Low', value: format(low) || '–' },
    { label: 'High', value: format(high) || '–' },
    ...figuresFor(words)
      .map(({ label, of }) => ({ label, value: of(item) }))
      .filter(({ value }) => value !== null),
  ];
  return (
    <div className="price-summary">
      <dl className="figures">
        <div>
          <dt>{item.status === 'live' ? 'Current' : `Last ${words}`}</dt>
          <dd>
            {price || '–'} {item.suspect && <span className="badge">suspect</span>}
            {item.priceChangePct !== null && (
              <small>
                <PercentChange percent={item.priceChangePct} />
              </small>
            )}
          </dd>
        </div>
        {figures.map(({ label, value }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {price && <p className="muted">{verdictOn(item, words)}</p>}
    </div>
  );
}

function verdictOn({ suspect, figures: { verdict } }: ItemView, words: string): string {
  if (verdict) return `This ${words} is ${VERDICTS[verdict]}`;
  return suspect
    ? `A suspect ${words} is not judged.`
    : `The history is too short to say whether this ${words} is low or high.`;
}
