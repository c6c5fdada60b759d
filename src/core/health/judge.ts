import { DAY } from '../days.ts';
import { SHELF_PRICE } from '../recipe/followed.ts';
import type { Fault } from './faults.ts';
import { FIRST, PARTIAL } from './steps.ts';
import { Usual } from './usual.ts';
import { type ValueFacts, ValueNorms } from './value-norms.ts';

export const SHORT_BELOW = 0.8;
const USUALLY_FILLED = 0.7;
const UNUSUALLY_REPLACED = 0.25;
const NEARLY_ALL = 0.8;
export const LONGEST_PAUSE_IN_A_RUN = 20 * 60_000;
/** With fewer records, a share means nothing. */
const LEAST_RECORDS = 3;
/** These depend on what is on sale, and on which items state a size. */
const COME_AND_GO = ['regular_price', 'promotion', 'effective_price', 'unit_price', 'unit'];

/** What was scraped of one source on one day. */
export interface DayFacts extends Omit<ValueFacts, 'items'> {
  day: number;
  /** Only partial data came, so the day says nothing of what is absent. */
  partial: boolean;
  /** A few pages that someone chose are no scrape, so they neither break a norm nor set one. */
  hasOnlyChosenPages?: boolean;
  firstTime: number;
  lastTime: number;
  rejected: number;
  /** For each field, the records whose recipe has it, and how many of those fill it. */
  fields: Map<string, { records: number; filled: number }>;
  /** The number of items, by the gap that `forEachStep` gives. */
  steps: Map<number, number>;
}

export interface SourceDay {
  day: number;
  partial: boolean;
  items: number;
  /** More than `items`, where some were seen several times. */
  sightings: number;
  firstTime: number;
  lastTime: number;
  /** How many of the items a snapshot listed, and how many of those the last healthy snapshot lacked. */
  listed: number;
  arrived: number;
  rejected: number;
  /** For each field, the share of records that fill it. */
  coverage: Map<string, number>;
  faults: Fault[];
  /** The user has taken it as the new normal, whatever its faults. */
  accepted: boolean;
  healthy: boolean;
}

/** What the user has done that bears on a source's days. */
export interface DayDecisions {
  accepted: ReadonlySet<number>;
  /** By day, the number of due pages that were listed for a scraper to fetch. */
  duePages: Readonly<Record<number, number>>;
  /** The followed field, if that is another than the shelf price. */
  followed?: string;
}

/** Judges a source's days, which come in order, each against the healthy ones before it. */
export function judgeDays(days: readonly DayFacts[], decisions: DayDecisions): SourceDay[] {
  const norms = new Norms();
  return days.map((facts, index) => {
    const { day, records, rejected, hasOnlyChosenPages = false } = facts;
    const listed = itemsIn(facts, (gap) => gap !== PARTIAL);
    const usual = norms.counts.median();
    const isShort = !facts.partial && listed < SHORT_BELOW * usual;
    const due = decisions.duePages[day] ?? decisions.duePages[day - 1] ?? 0;
    const isOfDuePages = due > 0 && (isShort || (listed <= due && due < usual));
    const partial =
      facts.partial ||
      isOfDuePages ||
      (isShort && isPartOfOvernightRun(facts, days[index - 1], days[index + 1]));

    const faults: Fault[] = [];
    if (rejected > records) faults.push({ kind: 'rejected', share: rejected / (rejected + records) });
    if (isShort && !partial) faults.push({ kind: 'short', items: listed, usual });
    // With no shelf price beside it, the followed field is the only sign of a broken scrape.
    const comesAndGoes = COME_AND_GO.includes(decisions.followed ?? '') && facts.fields.has(SHELF_PRICE);
    const followed = comesAndGoes ? undefined : decisions.followed;
    faults.push(...emptiedFields(facts, norms.fills, followed));
    const kept = itemsIn(facts, (gap) => gap > FIRST && day - gap >= (norms.lastSnapshot?.day ?? day));
    if (!partial) faults.push(...norms.replacementOn(facts, listed, kept));

    const values = { ...facts, items: itemsIn(facts, () => true) };
    faults.push(...norms.values.faultsOf(values, partial, isShort, followed));

    const accepted = decisions.accepted.has(day);
    const coverage = new Map([...facts.fields].map(([name, field]) => [name, field.filled / field.records]));
    const counts = { items: values.items, listed, arrived: listed - kept, rejected };
    const judged = {
      day,
      partial,
      ...counts,
      sightings: records - facts.duplicates,
      firstTime: facts.firstTime,
      lastTime: facts.lastTime,
      coverage,
      faults: hasOnlyChosenPages ? [] : faults,
      accepted,
      healthy: accepted || hasOnlyChosenPages || faults.length === 0,
    };
    if (!hasOnlyChosenPages) norms.learnFrom(judged, values);
    return judged;
  });
}

/** What is usual for a source. */
class Norms {
  counts = new Usual();
  fills = new Map<string, Usual>();
  values = new ValueNorms();
  lastSnapshot: SourceDay | undefined;
  /** Some sources replace most of their items every day, so this learns from unhealthy days too. */
  readonly #replacements = new Usual();
  /** The fault of the day on which nearly every key changed, until the old ones are back or the new are accepted. */
  #newKeys: Fault | undefined;

  replacementOn(facts: DayFacts, listed: number, kept: number): Fault[] {
    const { day: lastDay = 0, listed: before = 0 } = this.lastSnapshot ?? {};
    if (before === 0) return [];
    const replaced = Math.max(0, Math.min(listed, before) - kept);
    const share = replaced / before;
    const usual = this.#replacements.median();
    this.#replacements.add(share);
    const isUnusual = Number.isNaN(usual) ? share >= NEARLY_ALL : share - usual >= UNUSUALLY_REPLACED;
    if (replaced >= LEAST_RECORDS && isUnusual) {
      this.#newKeys = share >= NEARLY_ALL ? { kind: 'replaced', share } : undefined;
      return [{ kind: 'replaced', share }];
    }
    const cameBack = itemsIn(facts, (gap) => facts.day - gap === lastDay);
    const staysReplaced = share < UNUSUALLY_REPLACED && cameBack < (1 - NEARLY_ALL) * before;
    return this.#newKeys && staysReplaced ? [this.#newKeys] : [];
  }

  learnFrom(day: SourceDay, values: ValueFacts): void {
    if (day.accepted) [this.fills, this.values] = [new Map(), new ValueNorms()];
    if (day.accepted && !day.partial) this.counts = new Usual();
    if (!day.healthy) return;
    this.values.learnFrom(values, day.partial);
    for (const [name, share] of day.coverage)
      this.fills.set(name, (this.fills.get(name) ?? new Usual()).add(share));
    if (day.partial) return;
    this.counts.add(day.listed);
    this.lastSnapshot = day;
    this.#newKeys = undefined;
  }
}

/** Whether a day's records are only one end of a single scrape that crossed midnight. */
function isPartOfOvernightRun(
  facts: DayFacts,
  before: DayFacts | undefined,
  after: DayFacts | undefined,
): boolean {
  const pauses = [
    facts.firstTime - (before?.lastTime ?? -Infinity),
    (after?.firstTime ?? Infinity) - facts.lastTime,
  ];
  const isOnePass =
    facts.lastTime - facts.firstTime < DAY / 2 && facts.records < 1.5 * itemsIn(facts, () => true);
  return isOnePass && Math.min(...pauses) <= LONGEST_PAUSE_IN_A_RUN;
}

function emptiedFields({ fields }: DayFacts, fills: ReadonlyMap<string, Usual>, followed?: string): Fault[] {
  return [...fields].flatMap(([field, { filled, records }]): Fault[] => {
    const [share, usual] = [filled / records, fills.get(field)?.median() ?? 0];
    const isEmptied =
      records >= LEAST_RECORDS && usual >= USUALLY_FILLED && share < Math.min(0.5, usual - 0.3);
    if (!isEmptied) return [];
    if (field === followed) return [{ kind: 'empty', field, share, usual, isFollowed: true }];
    return COME_AND_GO.includes(field) ? [] : [{ kind: 'empty', field, share, usual }];
  });
}

function itemsIn({ steps }: DayFacts, counts: (gap: number) => boolean): number {
  let sum = 0;
  for (const [gap, items] of steps) if (counts(gap)) sum += items;
  return sum;
}
