/** Suspect prices as the screens list them: each at the first of the history rows that show it. */
import { followedIndex } from '../../core/recipe/followed.ts';
import type { SuspectFilter, SuspectGroup, SuspectView } from '../../core/views.ts';
import type { SuspectScope } from './history.ts';
import { columnIndex } from './layout.ts';
import type { Tables } from './tables.ts';

const EXAMPLES = 5;

const scopeOf = (tables: Tables, { importIds, doubt }: SuspectFilter): SuspectScope => ({
  files: importIds?.flatMap((id) => tables.numberOf(id) ?? []),
  doubt,
});

/** The commonest doubt first, each with its latest price. */
export function groupSuspects(tables: Tables): SuspectGroup[] {
  return [...tables.history.countSuspectsBy('doubt')].flatMap(([doubt, count]) =>
    listSuspects(tables, { doubt }, 0, 1).map((example) => ({ doubt, count, example })),
  );
}

/** The latest first. */
export function listSuspects(
  tables: Tables,
  filter: SuspectFilter,
  start: number,
  count: number,
): SuspectView[] {
  const nameColumn = columnIndex(tables.layout.columns, 'name');
  const priceColumn = followedIndex(tables.layout.columns);
  return tables.history.suspects(scopeOf(tables, filter), start, count).flatMap((row) => {
    const [item] = tables.items.numbered([row.item]);
    if (!item || !row.doubt) return [];
    const others = tables.history.of(row.item).filter(({ isNewPrice }) => isNewPrice);
    const place = others.findIndex(({ time }) => time === row.time);
    const priceAt = (at: number) => others[at]?.values[priceColumn]?.toString() ?? null;
    return {
      itemId: item.id,
      title: String(item.values[nameColumn] ?? item.key),
      source: item.source,
      time: row.time,
      price: String(row.values[priceColumn]),
      doubt: row.doubt,
      recipeId: tables.importAt(row.file).recipeId,
      before: priceAt(place - 1),
      after: priceAt(place + 1),
      ...tables.pointerTo(row),
    };
  });
}

/** The suspect prices that began in these files. */
export function suspectsIn(
  tables: Tables,
  importIds: Iterable<string>,
): { count: number; examples: SuspectView[] } {
  const filter = { importIds: [...importIds] };
  return {
    count: tables.history.countSuspects(scopeOf(tables, filter)),
    examples: listSuspects(tables, filter, 0, EXAMPLES),
  };
}
