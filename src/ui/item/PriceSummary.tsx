import type { ItemDetail, ItemView } from '../../core/views.ts';
import { useCollection } from '../shared/data.ts';
import { formatMoney } from '../shared/format.ts';
import { PercentChange, valueNamed } from '../shared/values.tsx';
import { FIGURES } from './figure-list.tsx';

const VERDICTS = {
  low: 'This price is low: it is below its 90-day average.',
  typical: 'This price is typical: it is close to its 90-day average.',
  high: 'This price is high: it is above its 90-day average.',
};

export function PriceSummary({ detail: { item, low, high } }: { detail: ItemDetail }) {
  const { columns } = useCollection();
  const price = formatMoney(valueNamed('price', item.values, columns));
  const figures = [
    { label: 'Low', value: formatMoney(low) || '–' },
    { label: 'High', value: formatMoney(high) || '–' },
    ...FIGURES.map(({ label, of }) => ({ label, value: of(item) })).filter(({ value }) => value !== null),
  ];
  return (
    <div className="price-summary">
      <dl className="figures">
        <div>
          <dt>{item.status === 'live' ? 'Current' : 'Last price'}</dt>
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
      {price && <p className="muted">{verdictOn(item)}</p>}
    </div>
  );
}

function verdictOn({ suspect, figures: { verdict } }: ItemView): string {
  if (verdict) return VERDICTS[verdict];
  return suspect
    ? 'A suspect price is not judged.'
    : 'The history is too short to say whether this price is low or high.';
}
