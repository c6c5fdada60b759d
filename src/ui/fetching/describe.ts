import { PROVIDERS } from '../../core/fetching/providers.ts';
import type { FetcherView, RunView } from '../../core/fetching/views.ts';
import { countOf, formatNumber, formatTime } from '../../display/format.ts';

export const credits = (count: number) => countOf(count, 'credit');

export function describeFetcher({
  fetcher: { provider, own, follow, nextPages, schedule },
  listed,
}: FetcherView): string {
  const pages = [
    listed > 0 && countOf(listed, 'URL'),
    own && `the items of ${own.source ?? 'this collection'}`,
    follow ? 'links' : nextPages && 'next pages',
  ];
  const when =
    schedule.mode === 'manual'
      ? 'run by hand'
      : schedule.mode === 'interval'
        ? `every ${countOf(schedule.hours, 'hour')}`
        : `planned, ${countOf(schedule.pagesPerDay, 'page')} a day`;
  return [PROVIDERS[provider].name, pages.filter(Boolean).join(' and '), when].join(' · ');
}

const STATES: Record<RunView['state'], string> = {
  running: 'Running',
  paused: 'Paused',
  capped: 'At its spending cap',
  stopped: 'Stopped',
  cancelled: 'Cancelled',
  finished: 'Finished',
};

export function describeRun({ state, endedAt, done, pages, outcomes, spent }: RunView): string {
  return [
    `${STATES[state]}${endedAt ? ` ${formatTime(endedAt)} UTC` : ''}`,
    state === 'finished' && pages === 0
      ? 'nothing was due'
      : `${formatNumber(done)} of ${countOf(pages, 'page')}`,
    ...Object.entries(outcomes).map(
      ([outcome, count]) =>
        `${formatNumber(count)} ${outcome === 'rules failed' ? 'where the rules failed' : outcome}`,
    ),
    ...(spent > 0 ? [credits(spent)] : []),
  ].join(' · ');
}

/** The fields that no record has a value for, which is what a wrong selector gives. */
export function unmatchedFields(records: Record<string, unknown>[]): string[] {
  const isBlank = (value: unknown) => value === null || (Array.isArray(value) && value.length === 0);
  return Object.keys(records[0] ?? {}).filter((name) => records.every((record) => isBlank(record[name])));
}
