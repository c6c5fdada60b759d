import { DAY, dayOf } from '../../core/days.ts';
import { breaksPrices } from '../../core/health/faults.ts';
import type { Job } from '../platform/jobs.ts';
import { readBrokenDays, saveBrokenDays } from '../tables/broken-days.ts';
import { readCalendar, scrapedSources } from '../tables/census.ts';
import type { Tables } from '../tables/tables.ts';
import type { ItemWriter } from './item-writer.ts';

/**
 * A day's health is known only once all of it has been read. Where that changes whether its prices are believed, the
 * items that were listed then are folded again. Health does not depend on belief, so once is enough.
 */
export async function judgeBrokenDays(
  tables: Tables,
  openWriter: () => Promise<ItemWriter>,
  sources: Iterable<string>,
  job: Job,
): Promise<void> {
  const stored = readBrokenDays(tables.database);
  const changed = new Map<string, number[]>();
  const { levels, duePages } = tables.layout;
  const decided = Object.keys(duePages).length > 0 ? scrapedSources(tables) : Object.keys(levels);
  for (const source of new Set([...sources, ...stored.keys(), ...decided])) {
    const calendar = readCalendar(tables, source);
    const broken = new Set(
      calendar.days.flatMap(({ day }) => (calendar.hasFault(day, breaksPrices) ? day : [])),
    );
    const before = stored.get(source) ?? new Set();
    const days = [...before, ...broken].filter((day) => before.has(day) !== broken.has(day));
    if (days.length === 0) continue;
    changed.set(source, days);
    saveBrokenDays(tables.database, source, broken);
  }
  if (changed.size === 0) return;

  const writer = await openWriter();
  const seenSince = [...changed.values()].flat().reduce((a, b) => Math.min(a, b)) * DAY;
  for (const { source, key, firstSeen, lastSeen } of tables.items.each({ seenSince })) {
    if (changed.get(source)?.some((day) => day >= dayOf(firstSeen) && day <= dayOf(lastSeen)))
      writer.add({ source, key, claims: [], untracked: [] });
    await job.yieldToEventLoop();
  }
  writer.flush();
}
