import { dayOf } from '../../core/days.ts';
import type { Attempt } from '../../core/fetching/attempt.ts';
import { isChange, type Point, timelineOf } from '../../core/history/timeline.ts';
import { type StoredTable, type TableChunk, type TableChunks, versionOf } from '../../core/tables.ts';
import { moneyOf, type Value } from '../../core/values.ts';
import { contentHasher } from '../hashing.ts';
import type { Outlook } from '../outlook.ts';
import { pointsOf } from './items.ts';
import { columnsOf, JUDGED_READERS } from './judged-chunks.ts';
import type { ProblemRow } from './problems.ts';
import { claimsAfter, type StoredItem } from './stored-item.ts';
import type { Tables } from './tables.ts';
import type { Touch } from './touches.ts';
import { Walk } from './walk.ts';

/** Reads a stretch of a table: of all items, or with `since` only of what has changed after that revision. */
export function readChunk<Table extends StoredTable>(
  outlook: Outlook,
  table: Table,
  start: number,
  since?: string,
): TableChunk<Table> {
  const { revision, touchLog } = outlook.tables;
  // No edition is in the log, so the tables that go by edition always come whole.
  const touches =
    since === undefined || ['problems', 'fetches'].includes(table) ? undefined : touchLog.since(since);
  const walk = new Walk(outlook, start, touches);
  const rows = READERS[table](walk);
  const version = versionOf(table, { revision, edition: outlook.edition });
  return { version, rows, next: walk.next, replaces: touches ? walk.replaced : 'all' };
}

const READERS: { [Table in StoredTable]: (walk: Walk) => TableChunks[Table] } = {
  items(walk) {
    const { columns } = walk.tables.layout;
    const contentHashOf = contentHasher(columns);
    const items = walk.items((row) => [{ row, ...row.standing }], { replaceAll: true });
    return {
      item: items.map(({ row }) => row.number),
      itemId: items.map(({ row }) => row.id),
      source: items.map(({ row }) => row.source),
      key: items.map(({ row }) => row.key),
      fields: columns.map((_, column) => columnOf(items, column)),
      contentHash: items.map(({ values }) => contentHashOf(values)),
      firstSeen: items.map(({ firstSeen }) => firstSeen),
      lastSeen: items.map(({ lastSeen }) => lastSeen),
      daysListed: items.map(({ daysListed }) => daysListed),
      priceChangePct: items.map(({ row }) => row.changePct),
      suspect: items.map(({ row }) => row.suspect),
    };
  },

  history(walk) {
    const { tables } = walk;
    const rows = walk.items(
      (row, touch) =>
        pointsSince(tables, row, touch)
          .filter(isChange)
          .map((point, index, all) => ({
            item: row.number,
            validTo: (touch === 'whole' ? all[index + 1]?.time : null) ?? null,
            ...point,
          })),
      { skipQuiet: true },
    );
    return {
      item: rows.map(({ item }) => item),
      fields: tables.layout.columns.flatMap(({ tracked }, column) =>
        tracked ? [columnOf(rows, column)] : [],
      ),
      observedAt: rows.map(({ time }) => time),
      validTo: rows.map(({ validTo }) => validTo),
      suspect: rows.map(({ doubt }) => doubt !== null),
      rawFile: rows.map(({ witness }) => tables.importAt(witness.file).name),
      rawLine: rows.map(({ witness }) => witness.line),
    };
  },

  sightings(walk) {
    const rows = walk.items((row, touch) =>
      pointsSince(walk.tables, row, touch).map(({ time }) => ({ item: row.number, time })),
    );
    return {
      item: new Int32Array(rows.map(({ item }) => item)),
      observedAt: new Float64Array(rows.map(({ time }) => time)),
    };
  },

  daily(walk) {
    const rows = walk.items((row, touch) => {
      const lastKnownDay = touch === 'whole' ? -Infinity : dayOf(touch.before.lastSeen);
      return pointsSince(walk.tables, row, touch)
        .filter(
          ({ time }, index, all) =>
            dayOf(time) > lastKnownDay && dayOf(time) !== dayOf(all[index + 1]?.time ?? Infinity),
        )
        .map(({ time, changedAt, doubt }) => ({ item: row.number, time, changedAt, doubt }));
    });
    return {
      item: new Int32Array(rows.map(({ item }) => item)),
      day: new Int32Array(rows.map(({ time }) => dayOf(time))),
      changedAt: new Float64Array(rows.map(({ changedAt }) => changedAt)),
      suspect: new Uint8Array(rows.map(({ doubt }) => Number(doubt !== null))),
    };
  },

  figures(walk) {
    const rows = walk.items((row) => [{ item: row.number, ...walk.outlook.figuresOf(row) }], {
      replaceAll: true,
    });
    return {
      item: rows.map(({ item }) => item),
      sinceFirstPct: rows.map(({ sinceFirstPct }) => sinceFirstPct),
      average30: rows.map(({ average30 }) => moneyOf(average30)?.units ?? null),
      average90: rows.map(({ average90 }) => moneyOf(average90)?.units ?? null),
      currency: rows.map(({ average90 }) => moneyOf(average90)?.currency ?? null),
      soldOutShare: rows.map(({ soldOutShare }) => soldOutShare),
      verdict: rows.map(({ verdict }) => verdict),
    };
  },

  ...JUDGED_READERS,

  fetches(walk) {
    const attempts = walk
      .rows<{ attempt: string }>('fetches')
      .map(({ attempt }): Attempt => JSON.parse(attempt));
    const rows = attempts.map((attempt) => ({ ...attempt, note: attempt.note ?? null }));
    return columnsOf(rows, [
      'url',
      'source',
      'at',
      'outcome',
      'status',
      'cost',
      'provider',
      'records',
      'note',
    ]);
  },

  problems(walk) {
    const rows = walk.rows<ProblemRow>('problems');
    return {
      rawFile: rows.map(({ file }) => walk.tables.importAt(file).name),
      rawLine: rows.map(({ line }) => line),
      field: rows.map(({ field }) => field),
      reason: rows.map(({ reason }) => reason),
      text: rows.map(({ text }) => text),
    };
  },
};

/** A touch is `whole` wherever anything is in doubt, so sightings that were only added are beyond it. */
function pointsSince(tables: Tables, item: StoredItem, touch: Touch): Point[] {
  if (touch === 'whole') return pointsOf(tables, item);
  const added = timelineOf(
    claimsAfter(tables, item, touch.before.lastSeen),
    tables.rulesFor(item.key),
    touch.before,
  );
  return added.map((point) => ({ ...point, doubt: null }));
}

const columnOf = (rows: { values: readonly Value[] }[], column: number) =>
  rows.map(({ values }) => values[column] ?? null);
