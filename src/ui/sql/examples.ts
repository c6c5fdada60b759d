import type { Column } from '../../core/recipe/columns.ts';

export interface Example {
  name: string;
  sql: string;
}

/** Queries that run as they stand on a collection with these columns. */
export function examplesFor(columns: readonly Column[]): Example[] {
  const tracks = (field: string) => columns.some(({ name, tracked }) => name === field && tracked);
  const title = tracks('name') ? 'name' : 'key';
  const examples: (Example | false)[] = [
    { name: 'Latest changes', sql: 'SELECT *\nFROM history\nORDER BY observed_at DESC\nLIMIT 100' },
    tracks('price') && {
      name: 'Biggest price drops',
      sql: `SELECT ${title}, source, observed_at,
       lag(price) OVER item AS was, price AS now,
       round(100 * (price / lag(price) OVER item - 1), 1) AS change_pct
FROM history
WHERE NOT suspect AND price IS NOT NULL
WINDOW item AS (PARTITION BY item_id, price_currency ORDER BY observed_at)
QUALIFY change_pct < 0
ORDER BY change_pct
LIMIT 50`,
    },
    tracks('price') && {
      name: 'Price range, last 30 days',
      sql: `SELECT ${title}, source, min(price) AS low, max(price) AS high, price_currency
FROM daily
WHERE day >= CURRENT_DATE - INTERVAL '30 days' AND NOT suspect
GROUP BY ALL
ORDER BY high - low DESC`,
    },
    tracks('in_stock') && {
      name: 'Out of stock now',
      sql: `SELECT ${title}, source, last_seen\nFROM items\nWHERE NOT in_stock\nORDER BY ${title}`,
    },
    { name: 'New in the last day', sql: 'SELECT *\nFROM items\nWHERE first_seen > now() - INTERVAL 1 DAY' },
    {
      name: 'Items per day',
      sql: 'SELECT day, source, count(*) AS items\nFROM daily\nGROUP BY ALL\nORDER BY day DESC, source',
    },
  ];
  return examples.filter((example) => example !== false);
}
