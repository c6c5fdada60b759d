import type { Column } from '../../core/recipe/columns.ts';
import { followedIn, unitIndex, wordsFor } from '../../core/recipe/followed.ts';
import { quoted } from '../../core/sql/quoted.ts';
import { labelOf } from '../../display/format.ts';

export interface Example {
  name: string;
  sql: string;
}

/** Queries that run as they stand on a collection with these columns. */
export function examplesFor(columns: readonly Column[]): Example[] {
  const tracks = (field: string) => columns.some(({ name, tracked }) => name === field && tracked);
  const title = tracks('name') ? 'name' : 'key';
  const followed = followedIn(columns);
  const examples: (Example | false)[] = [
    { name: 'Latest changes', sql: 'SELECT *\nFROM history\nORDER BY observed_at DESC\nLIMIT 100' },
    ...(followed?.tracked ? examplesOn(followed, title, tracks('unit') && unitIndex(columns) !== -1) : []),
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

/** No keyword is `price` or ends in `_price`, so those need no quotes. */
const spelled = (name: string) => (/^([a-z]+_)?price(_currency)?$/.test(name) ? name : quoted(name));

function examplesOn(followed: Column, title: string, hasUnit: boolean): Example[] {
  const [amount, currency] = [spelled(followed.name), spelled(`${followed.name}_currency`)];
  const comparable = hasUnit ? `${currency}, unit` : currency;
  return [
    {
      name: `Biggest ${wordsFor(followed)} drops`,
      sql: `SELECT ${title}, source, observed_at,
       lag(${amount}) OVER item AS was, ${amount} AS now,
       round(100 * (${amount} / lag(${amount}) OVER item - 1), 1) AS change_pct
FROM history
WHERE NOT suspect AND ${amount} IS NOT NULL
WINDOW item AS (PARTITION BY item_id, ${comparable} ORDER BY observed_at)
QUALIFY change_pct < 0
ORDER BY change_pct
LIMIT 50`,
    },
    {
      name: `${labelOf(followed.name)} range, last 30 days`,
      sql: `SELECT ${title}, source, min(${amount}) AS low, max(${amount}) AS high, ${comparable}
FROM daily
WHERE day >= CURRENT_DATE - INTERVAL '30 days' AND NOT suspect
GROUP BY ALL
ORDER BY high - low DESC`,
    },
  ];
}
