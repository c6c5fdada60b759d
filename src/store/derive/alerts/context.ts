import type { Alert } from '../../../core/alerts/alert.ts';
import { News } from '../../../core/alerts/news.ts';
import type { StoredRule } from '../../../core/alerts/rule.ts';
import { ScopeTest } from '../../../core/alerts/scope.ts';
import type { BatchSighting, Firing } from '../../../core/alerts/triggers.ts';
import { dayOf } from '../../../core/days.ts';
import { breaksPrices, breaksStock, breaksValues, losesPrices } from '../../../core/health/faults.ts';
import type { Claim } from '../../../core/history/claim.ts';
import { BRIEF_SIGHTINGS } from '../../../core/history/doubts.ts';
import type { HistoryRow } from '../../../core/history/rows.ts';
import type { Collection } from '../../../core/journal/collection.ts';
import { batchOf, partAt, partsOf } from '../../../core/journal/parts.ts';
import type { Column } from '../../../core/recipe/columns.ts';
import { SHELF_PRICE, unitIn } from '../../../core/recipe/followed.ts';
import { money, moneyOf, type Value } from '../../../core/values.ts';
import { rereadAt } from '../../tables/fetches.ts';
import { filterContextOf } from '../../tables/filter-items.ts';
import { findItems } from '../../tables/find-items.ts';
import type { StoredItem } from '../../tables/items.ts';
import { columnIndex } from '../../tables/layout.ts';
import type { ReadModel } from '../../tables/read-model.ts';

/** What every kind of alert needs to know of a collection: its batches, what is news in them, and its rules' scopes. */
export class AlertContext {
  readonly batchIds: string[];
  /** The batch number of each part of each file. */
  readonly #batches: number[][];
  readonly #news = new Map<string, News>();
  readonly #scopes = new Map<StoredRule, { test: ScopeTest; found?: Set<number> }>();

  constructor(
    readonly model: ReadModel,
    readonly collection: Collection,
  ) {
    this.batchIds = [...collection.batches];
    const numbers = new Map(this.batchIds.map((id, number) => [id, number]));
    this.#batches = model.tables.imports.map((read) =>
      partsOf(collection.imports.get(read.id) ?? read).map((part) => numbers.get(batchOf(part)) ?? 0),
    );
  }

  /** Whether the item may ever have passed the rule's filter. A search looks at its present texts. */
  isInScope(rule: StoredRule, item: StoredItem): boolean {
    const { itemId = item.id, source = item.source } = rule.scope;
    if (itemId !== item.id || source !== item.source) return false;
    return this.scopeOf(rule).found?.has(item.number) ?? true;
  }

  scopeOf(rule: StoredRule) {
    const { model } = this;
    const { search } = rule.scope;
    const scope = this.#scopes.get(rule) ?? {
      test: new ScopeTest(rule.scope, filterContextOf(model), model.rates),
      found: search ? new Set(findItems(model, { search }).numbers) : undefined,
    };
    this.#scopes.set(rule, scope);
    return scope;
  }

  factsOf({ at, oldPrice, fields }: Firing, field?: Column): Partial<Alert> {
    const price = field && at.doubt === null ? this.value(at.values, field.name)?.toString() : undefined;
    const hasMoved = oldPrice && money(oldPrice) !== price;
    return {
      price,
      oldPrice: hasMoved ? money(oldPrice) : undefined,
      field: field?.name === SHELF_PRICE ? undefined : field?.name,
      unit: unitIn(at.values, this.model.tables.layout.columns, field) ?? undefined,
      details: fields,
    };
  }

  alertAbout(
    { id: ruleId, trigger }: StoredRule,
    { id, source, key, values }: StoredItem,
    time: number,
  ): Alert {
    const [name, url] = ['name', 'url'].map((field) => this.value(values, field)?.toString());
    return { ruleId, trigger, time, source, item: { id, title: name ?? key, url: url ?? null } };
  }

  /** Sightings before `firstWatchedDay` only lead up to the others, so long runs of equal ones are cut short. */
  sightingsOf(
    { id, source, number }: StoredItem,
    claims: Claim[],
    firstWatchedDay: number,
    field?: Column,
  ): BatchSighting[] {
    const [news, calendar] = [this.newsOf(source), this.model.calendarOf(source)];
    const rows = this.model.tables.history.of(number);
    const sightings: BatchSighting[] = [];
    const shelf = columnIndex(this.model.tables.layout.columns, SHELF_PRICE);
    let [rowAt, equalOnes] = [0, 0];
    for (let at = 0, claim = claims[0]; claim; claim = claims[at]) {
      const { time } = claim;
      let batch = Infinity;
      for (let same: Claim | undefined = claim; same?.time === time; same = claims[++at])
        batch = Math.min(batch, this.batchOf(same));
      while ((rows[rowAt + 1]?.time ?? Infinity) <= time) [rowAt, equalOnes] = [rowAt + 1, 0];
      const [row, day] = [rows[rowAt], dayOf(time)];
      const isBackFill = news.isBackFill(batch, day);
      const isUsual = day < firstWatchedDay && !isBackFill && calendar.isHealthy(day);
      const { format, fetcherId } = this.model.tables.importAt(claim.file);
      const last = sightings.at(-1);
      // One that states no price carries on the last one's.
      const isSaved = last && claim.values[shelf] === undefined ? last.isSaved : format?.kind === 'html';
      equalOnes = isUsual && isSaved === (last?.isSaved ?? isSaved) ? equalOnes + 1 : 0;
      if (!row || equalOnes > 1 + BRIEF_SIGHTINGS) continue;
      const { doubt, isNewPrice, oldPrice } = this.#judgementOf(row, field);
      const mayBeReread = fetcherId !== undefined && rowAt > 0 && row.time === time && day >= firstWatchedDay;
      const isReread = mayBeReread && rereadAt(this.model.tables, time).includes(id);
      sightings.push({
        time,
        values: row.values,
        doubt,
        batch,
        isBackFill,
        isSaved,
        isDoubtful: calendar.hasFault(day, breaksValues),
        hasDoubtfulPrice: calendar.hasFault(day, (fault) => breaksPrices(fault) || losesPrices(fault)),
        hasDoubtfulStock: calendar.hasFault(day, breaksStock),
        mayMove: (!isNewPrice || oldPrice !== null) && !isReread,
      });
    }
    return sightings;
  }

  /** Only the followed field and the shelf price are judged. Another is believed if it is positive and those are. */
  #judgementOf(row: HistoryRow, field?: Column): Pick<HistoryRow, 'doubt' | 'isNewPrice' | 'oldPrice'> {
    if (!field || field.followed) return row;
    if (field.name === SHELF_PRICE && row.shelf) return row.shelf;
    const stated = moneyOf(this.value(row.values, field.name));
    const isNotPositive = stated && !stated.free && stated.units <= 0n;
    return {
      doubt: isNotPositive ? 'not-positive' : (row.doubt ?? row.shelf?.doubt ?? null),
      isNewPrice: false,
      oldPrice: null,
    };
  }

  /** That of a file's first part. */
  batchOfFile(file: number | undefined): number | undefined {
    return this.#batches[file ?? -1]?.[0];
  }

  batchOf({ file, line }: Pick<Claim, 'file' | 'line'>): number {
    return this.#batches[file]?.[partAt(this.model.tables.importAt(file), line)] ?? 0;
  }

  newsOf(source: string): News {
    const news =
      this.#news.get(source) ??
      new News(
        this.model.calendarOf(source),
        (file, part) => this.#batches[file]?.[part] ?? 0,
        (file) => this.collection.imports.get(this.model.tables.importAt(file).id)?.importedAt ?? Infinity,
      );
    this.#news.set(source, news);
    return news;
  }

  value(values: readonly Value[], field: string): Value {
    return values[columnIndex(this.model.tables.layout.columns, field)] ?? null;
  }
}
