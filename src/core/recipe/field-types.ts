export const FIELD_TYPES = ['text', 'url', 'money', 'number', 'stock', 'boolean', 'time', 'json'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** Names that the SQL tables use for their own columns. */
export const RESERVED_COLUMNS: readonly string[] = [
  'item_id',
  'source',
  'key',
  'content_hash',
  'first_seen',
  'last_seen',
  'status',
  'days_listed',
  'price_change_pct',
  'observed_at',
  'valid_to',
  'suspect',
  'raw_file',
  'raw_line',
  'day',
];

/** Fields that the app computes with, and the types that allow it to. */
export const MEANINGFUL_FIELDS: ReadonlyMap<string, readonly FieldType[]> = new Map([
  ['price', ['money']],
  ['regular_price', ['money']],
  ['in_stock', ['stock', 'boolean']],
]);
