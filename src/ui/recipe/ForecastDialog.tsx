import type { ReactNode } from 'react';
import type { ReplayForecast, TableCounts } from '../../core/intake.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';

const COUNTS: [keyof TableCounts, string][] = [
  ['items', 'Items'],
  ['history', 'History rows'],
  ['problems', 'Problems'],
];

export function ForecastDialog({
  forecast,
  action = 'Save and replay',
  children,
  reply,
}: {
  forecast: ReplayForecast;
  action?: string;
  children?: ReactNode;
  reply(agreed?: true): void;
}) {
  const { before, after, changes } = forecast;
  return (
    <Dialog
      title={headlineOf(forecast)}
      size="medium"
      onCancel={() => reply()}
      onSubmit={() => reply(true)}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary">
            {action}
          </button>
        </>
      }
    >
      {children}
      <dl className="figures">
        {COUNTS.map(([count, label]) => (
          <div key={count}>
            <dt>{label}</dt>
            <dd>
              {formatNumber(before[count])}
              {after[count] !== before[count] && ` → ${formatNumber(after[count])}`}
            </dd>
          </div>
        ))}
      </dl>
      <ul className="forecast">
        {changes.map(({ field, records, examples }) => (
          <li key={field}>
            <strong>{field}</strong> changes in {countOf(records, 'record')}
            {examples.map(({ key, before, after }) => (
              <p key={`${before} ${after}`} title={key}>
                {before || 'nothing'} → {after || 'nothing'}{' '}
                {field !== 'key' && <span className="muted">{key}</span>}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function headlineOf({ before, after, changes }: ReplayForecast): string {
  const prices = changes.find(({ field }) => field === 'price')?.records ?? 0;
  const fewer = before.problems - after.problems;
  const parts = [
    prices > 0 && countOf(prices, 'price changes', 'prices change'),
    fewer > 0 && countOf(fewer, 'problem goes away', 'problems go away'),
    fewer < 0 && countOf(-fewer, 'problem appears', 'problems appear'),
  ];
  return parts.filter(Boolean).join(', ') || 'What would change';
}
