/** Larder's tables of items, each known by its time and one more of its own columns. */
const TABLES = [
  { time: 'observed_at', sign: 'valid_to', partial: true },
  { time: 'last_seen', sign: 'first_seen', partial: true },
  { time: 'day', sign: 'suspect', partial: false },
];

/** The table of Larder's that has these columns. */
export function exportedTableOf(columns: readonly string[]) {
  const has = (...names: string[]) => names.every((name) => columns.includes(name));
  return TABLES.find(({ time, sign }) => has('item_id', 'key', time, sign));
}
