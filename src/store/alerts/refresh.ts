import type { StoredRule } from '../../core/alerts/rule.ts';
import type { Collection } from '../../core/journal/state.ts';
import { breather } from '../breather.ts';
import type { Outlook } from '../outlook.ts';
import { transaction } from '../platform/databases.ts';
import { scrapedSources } from '../tables/census.ts';
import { countItems } from '../tables/items.ts';
import { itemsNumbered, itemsWhere, type StoredItem } from '../tables/stored-item.ts';
import type { Tables } from '../tables/tables.ts';
import { type Basis, basisOf } from './stored-alerts.ts';
import { type Found, Watchman } from './watchman.ts';

const ITEMS_PER_READ = 500;

/** Brings the stored alerts up to date. After an ordinary import, only the items that it changed are looked at. */
export async function refreshAlerts(outlook: Outlook, collection: Collection, terms: string): Promise<void> {
  const { tables } = outlook;
  const { database } = tables;
  const rules = [...collection.rules.values()];
  const basis: Basis = { revision: tables.revision, terms, unhealthy: unhealthyDays(outlook) };
  const before = basisOf(tables);
  const isJudgedAlike = before?.terms === terms && before.unhealthy === basis.unhealthy;
  const touches = isJudgedAlike ? tables.touchLog.since(before.revision) : undefined;
  const revised =
    touches && [...touches].flatMap(([item, touch]) => (touch === 'whole' || touch.changed ? [item] : []));

  const watchman = new Watchman(outlook, collection);
  const breathe = breather();
  const ofKind = (...kinds: string[]) => rules.filter(({ trigger }) => kinds.includes(trigger.kind));
  const save = (item: number | null, found: Found[]) => {
    for (const { alert, batch } of found)
      database.run(
        'INSERT INTO alerts VALUES (?, ?, ?, ?, ?)',
        item,
        alert.time,
        alert.ruleId,
        batch,
        JSON.stringify(alert),
      );
  };
  async function watch(items: Iterable<StoredItem[]>, watching: StoredRule[]) {
    for (const some of watching.length > 0 ? items : []) {
      for (const item of some) save(item.number, watchman.alertsOf(item, watching));
      await breathe();
    }
  }

  await transaction(database, async () => {
    // Any scrape can delist any item, so these rules always start afresh.
    const ofDays = ofKind('delisted', 'unhealthy');
    if (revised) {
      for (const item of revised) database.run('DELETE FROM alerts WHERE item = ?', item);
      for (const { id } of ofDays) database.run('DELETE FROM alerts WHERE rule = ?', id);
    } else database.run('DELETE FROM alerts');
    await watch(
      revised ? numbered(tables, revised) : everyItem(tables, ofKind('new', 'below').length > 0 ? 1 : 2),
      rules.filter((rule) => !ofDays.includes(rule)),
    );
    await watch(everyItem(tables, 1), ofKind('delisted'));
    save(
      null,
      ofKind('unhealthy').flatMap((rule) => watchman.unhealthyDays(rule)),
    );
    database.run('DELETE FROM alert_basis');
    database.run('INSERT INTO alert_basis VALUES (?)', JSON.stringify(basis));
  });
}

/** With the day after each, on which what it hid comes to light in items that did not change. */
const unhealthyDays = (outlook: Outlook) =>
  scrapedSources(outlook.tables)
    .flatMap((source) =>
      outlook
        .calendarOf(source)
        .days.flatMap(({ day, healthy }, index, days) =>
          healthy ? [] : [source, day, days[index + 1]?.day],
        ),
    )
    .join();

function* everyItem(tables: Tables, leastChanges: number): Generator<StoredItem[]> {
  for (let last = 0, count = countItems(tables); last < count; last += ITEMS_PER_READ)
    yield itemsWhere(
      tables,
      'number > ? AND number <= ? AND changes >= ?',
      last,
      last + ITEMS_PER_READ,
      leastChanges,
    );
}

function* numbered(tables: Tables, numbers: number[]): Generator<StoredItem[]> {
  for (let start = 0; start < numbers.length; start += ITEMS_PER_READ)
    yield itemsNumbered(tables, numbers.slice(start, start + ITEMS_PER_READ));
}
