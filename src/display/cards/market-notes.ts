import { DAY } from '../../core/days.ts';
import { isWhole } from '../../core/overview/listed.ts';
import type { SourceHealth } from '../../core/views.ts';
import { countOf, formatDay } from '../format.ts';
import type { Text } from '../text.ts';

interface Market {
  health: readonly SourceHealth[];
  from?: number;
  to?: number;
  /** Whether a line may hold the items of several sources. */
  mixesSources: boolean;
}

/** What a reader of a figure of each day's listings has to know of the scrapes behind it. */
export function marketNotes({ health, from = -Infinity, to = Infinity, mixesSources }: Market): Text {
  const isInRange = (day: number) => day >= from && day <= to;
  const days = health.flatMap((source) => source.days.filter(({ day }) => isInRange(day)));
  const broken = days.filter((day) => !isWhole(day)).length;
  const drawn = days
    .filter(isWhole)
    .map(({ day }) => day)
    .sort((a, b) => a - b);
  const [first = from, last = to] = [drawn[0], drawn.at(-1)];
  const turns = health.flatMap(({ source, days: own, state }) => {
    const [start, end] = [own.find(isWhole)?.day ?? Infinity, own.findLast(isWhole)?.day ?? Infinity];
    return [
      ...(start > first && start <= last ? [`${source} starts on ${formatDay(start * DAY)}`] : []),
      ...(state !== 'active' && end >= first && end < last
        ? [`${source} ends on ${formatDay(end * DAY)}`]
        : []),
    ];
  });
  return [
    ...(broken > 0
      ? [' Left out: ', { text: countOf(broken, 'unhealthy scrape'), to: { path: 'health' } }, '.']
      : []),
    ...(mixesSources && turns.length > 0
      ? [
          ` A line may jump where its sources change: ${turns.slice(0, 3).join(', ')}${turns.length > 3 ? ', and more' : ''}.`,
        ]
      : []),
  ];
}
