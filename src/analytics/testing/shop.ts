import type { Column } from '../../core/recipe/columns.ts';
import type { MemoryCollection } from './memory-source.ts';

const at = (time: string) => Date.parse(`2026-03-${time}:00Z`);

/**
 * A kettle that gets cheaper twice on 2 March, a mug with no URL whose last price is suspect,
 * and a free sticker.
 */
export function shop(): MemoryCollection {
  return {
    revision: '1',
    columns: [
      { name: 'name', type: 'text', tracked: true },
      { name: 'url', type: 'url', tracked: false },
      { name: 'price', type: 'money', tracked: true },
      { name: 'in_stock', type: 'stock', tracked: true },
      { name: 'rank', type: 'number', tracked: false },
    ],
    items: {
      item: [1, 2, 7],
      itemId: ['id-kettle', 'id-mug', 'id-sticker'],
      source: ['a.example', 'a.example', 'b.example'],
      key: ['kettle', 'mug', 'sticker'],
      fields: [
        ['Kettle II', '머그 ☕', '=1+1'],
        ['https://a.example/kettle', null, 'https://b.example/sticker'],
        ['199950 EUR', '9990000 USD', 'free'],
        [false, true, null],
        [1.5, null, -3],
      ],
      contentHash: ['h1', 'h2', 'h3'],
      firstSeen: [at('01T08:00'), at('01T08:00'), at('02T09:00')],
      lastSeen: [at('04T08:00'), at('02T09:00'), at('02T09:00')],
      daysListed: [4, 2, 1],
      priceChangePct: [-12.5, null, null],
      suspect: [false, true, false],
    },
    history: {
      item: [1, 1, 1, 2, 2, 7],
      fields: [
        ['Kettle', 'Kettle', 'Kettle II', '머그 ☕', '머그 ☕', '=1+1'],
        ['249900 EUR', '229900 EUR', '199950 EUR', '99900 USD', '9990000 USD', 'free'],
        [true, true, false, true, true, null],
      ],
      observedAt: ['01T08:00', '02T00:00', '02T23:59', '01T08:00', '02T09:00', '02T09:00'].map(at),
      validTo: [at('02T00:00'), at('02T23:59'), null, at('02T09:00'), null, null],
      suspect: [false, false, false, false, true, false],
      rawFile: ['1.jsonl', '2.jsonl', '2.jsonl', '1.jsonl', '2.jsonl', '2.jsonl'],
      rawLine: [1, 1, 5, 2, 3, 4],
    },
    sightings: {
      item: Int32Array.of(1, 1, 1, 1, 2, 2, 2, 7),
      observedAt: Float64Array.from(
        ['01T08:00', '02T00:00', '02T23:59', '04T08:00', '01T08:00', '02T00:00', '02T09:00', '02T09:00'],
        at,
      ),
    },
    daily: {
      item: Int32Array.of(1, 1, 1, 2, 2, 7),
      day: Int32Array.from(['01', '02', '04', '01', '02', '02'], (day) => at(`${day}T00:00`) / 86_400_000),
      changedAt: Float64Array.from(
        ['01T08:00', '02T23:59', '02T23:59', '01T08:00', '02T09:00', '02T09:00'],
        at,
      ),
      suspect: Uint8Array.of(0, 0, 0, 0, 1, 0),
    },
    problems: { rawFile: ['2.jsonl'], rawLine: [6], field: [null], reason: ['not JSON'], text: ['{"na'] },
    fetches: {
      url: [],
      source: [],
      at: [],
      outcome: [],
      status: [],
      cost: [],
      provider: [],
      records: [],
      note: [],
    },
    absences: { item: [], status: [] },
    turnover: { item: [], day: [], event: [] },
    days: { source: [], day: [], items: [], healthy: [], partial: [], fault: [] },
    coverage: { source: [], day: [], field: [], filled: [] },
    figures: {
      item: [],
      sinceFirstPct: [],
      average30: [],
      average90: [],
      currency: [],
      soldOutShare: [],
      verdict: [],
    },
    rates: { currency: [], day: [], perEuro: [] },
  };
}

/** The shop's items and sightings under other columns. `values` has one value a column, for every row. */
export function shopWith(columns: Column[], values: unknown[] = []): MemoryCollection {
  const { items, history, ...rest } = shop();
  const fields = (rows: number[]) => columns.map((_, index) => rows.map(() => values[index] ?? null));
  return {
    ...rest,
    columns,
    items: { ...items, fields: fields(items.item) },
    history: { ...history, fields: fields(history.item).filter((_, index) => columns[index].tracked) },
  };
}
