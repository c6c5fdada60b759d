import type { SourceHealth } from '../../core/views.ts';
import { date, has, type Slice, text, titleIn, where } from './queries.ts';

/** The two days of a source that are compared. */
export interface Span {
  source: string;
  earlier: number;
  later: number;
}

/** Each source's last healthy day up to `later`, and its last up to `earlier`, or else the one before. */
export function spansOf(health: readonly SourceHealth[], earlier: number | undefined, later: number): Span[] {
  return health.flatMap(({ source, days }) => {
    const healthy = days.filter(({ healthy, day }) => healthy && day <= later);
    // A day of partial data cannot show what was added or removed.
    const snapshots = healthy.filter(({ partial }) => !partial);
    const usable = (snapshots.length > 1 ? snapshots : healthy).map(({ day }) => day);
    const last = usable.at(-1);
    const first =
      earlier === undefined ? usable.at(-2) : (usable.findLast((day) => day <= earlier) ?? usable[0]);
    return first !== undefined && last !== undefined && first < last
      ? [{ source, earlier: first, later: last }]
      : [];
  });
}

/** A query for each kind of change that the collection can have, under the name of its sheet. */
export function changeQueries(slice: Slice, spans: readonly Span[]): Record<string, string> {
  const hasPrice = has(slice, 'price');
  const priceOf = (side: string, name: string) =>
    hasPrice ? `, CASE WHEN NOT ${side}.suspect THEN ${side}.price END AS ${name}` : '';
  const offer = (side: string) =>
    `${priceOf(side, 'price')}${hasPrice ? `, ${side}.price_currency AS currency` : ''}`;
  const select = (
    columns: string,
    order: string,
    ...conditions: string[]
  ) => `WITH span(source, earlier, later) AS (VALUES
  ${spans.map(({ source, earlier, later }) => `(${text(source)}, ${date(earlier)}, ${date(later)})`).join(',\n  ')}
), seen AS (
  SELECT item_id, span.earlier, span.later,
    max(day) FILTER (day <= span.earlier) AS old_day, max(day) FILTER (day <= span.later) AS new_day
  FROM daily JOIN span USING (source) GROUP BY ALL
), snapshots AS (SELECT (source, day) FROM days WHERE NOT partial)
SELECT items.item_id, ${titleIn(slice)} AS item, items.source, seen.earlier, seen.later${columns}${has(slice, 'url') ? ', items.url' : ''}
FROM seen JOIN items USING (item_id)
LEFT JOIN daily AS old ON old.item_id = items.item_id AND old.day = seen.old_day
LEFT JOIN daily AS new ON new.item_id = items.item_id AND new.day = seen.new_day${where(slice, ...conditions)}
ORDER BY ${order}`;

  const absentOn = (side: 'old' | 'new', day: string) =>
    `(${side}.day IS NULL OR (${side}.day < seen.${day} AND (items.source, seen.${day}) IN (FROM snapshots)))`;
  const [wasAbsent, isAbsent] = [absentOn('old', 'earlier'), absentOn('new', 'later')];
  const onBothDays = [`NOT ${wasAbsent}`, `NOT ${isAbsent}`];
  const moves = (sign: '<' | '>') =>
    select(
      `, old.price AS old_price${offer('new')},\n  round(100 * (new.price / nullif(old.price, 0) - 1), 2) AS change_pct`,
      `new.price / nullif(old.price, 0)${sign === '<' ? '' : ' DESC'}, 2`,
      ...onBothDays,
      `new.price ${sign} old.price AND new.price_currency IS NOT DISTINCT FROM old.price_currency`,
      'NOT old.suspect AND NOT new.suspect',
    );
  return {
    ...(hasPrice && { Drops: moves('<'), Rises: moves('>') }),
    Added: select(offer('new'), '2', wasAbsent, `NOT ${isAbsent}`),
    Removed: select(`${offer('old')}, items.status`, '2', `NOT ${wasAbsent}`, isAbsent),
    ...(has(slice, 'in_stock') && {
      Stock: select(
        `, new.in_stock${offer('new')}`,
        'new.in_stock DESC, 2',
        ...onBothDays,
        'new.in_stock <> old.in_stock',
      ),
    }),
  };
}
