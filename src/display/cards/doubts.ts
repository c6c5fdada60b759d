/** Says which sources' latest scrapes are broken or missing. */
import { DAY, isoDay } from '../../core/days.ts';
import { describeFault } from '../../core/health/faults.ts';
import { isOverdue } from '../../core/health/overdue.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { SourceHealth } from '../../core/views.ts';
import { countOf, formatDay } from '../format.ts';
import { type Notice, notice } from './card.ts';

const MOST_NOTICES = 3;

export const healthPath = (source: string, day: number) =>
  `health?${new URLSearchParams({ source, day: isoDay(day) })}`;

/** The first few notices, and one that counts the sources of the rest. */
export const fewOf = (notices: Notice[], rest: (sources: string) => string): Notice[] => [
  ...notices.slice(0, MOST_NOTICES),
  ...notices.slice(MOST_NOTICES, MOST_NOTICES + 1).map(({ isError }) => ({
    ...notice(rest(countOf(notices.length - MOST_NOTICES, 'more source'))),
    isError,
  })),
];

export function doubtsOf(health: readonly SourceHealth[], today: number): Notice[] {
  const silent = health
    .filter(({ days, state }) => state === 'stopped' || (state === 'active' && isOverdue(days, today)))
    .map(
      ({ source, days, state }): Notice => ({
        ...notice(
          { text: state === 'stopped' ? 'A source has stopped.' : 'A scrape is missing.', style: 'strong' },
          source === DEFAULT_SOURCE ? ' There has been no scrape' : ` ${source} has had no scrape`,
          ` since ${formatDay((days.at(-1)?.day ?? 0) * DAY)}.`,
          state === 'stopped' ? ' Its items are out of view.' : '',
        ),
        action: health.length > 1 ? { type: 'retire', source, state } : undefined,
      }),
    );
  const broken = health.flatMap(({ source, days, state }): Notice[] => {
    const run = days.slice(days.findLastIndex(({ healthy }) => healthy) + 1);
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || state !== 'active') return [];
    const subject = source === DEFAULT_SOURCE ? 'The scrape' : `The scrape of ${source}`;
    const said = notice(
      {
        text: `${subject} looks broken ${first === last ? 'on' : 'since'} ${formatDay(first.day * DAY)}.`,
        style: 'strong',
      },
      ` ${last.faults.map(describeFault).join('. ')}. Nothing is delisted meanwhile. `,
      { text: 'Details', to: { path: healthPath(source, last.day) }, isNavigation: true },
    );
    return [{ ...said, isError: true, action: { type: 'accept', source, day: first } }];
  });
  return [
    ...fewOf(broken, (sources) => `The latest scrape looks broken for ${sources}.`),
    ...fewOf(silent, (sources) => `Scrapes are missing for ${sources}.`),
  ];
}
