import { FIRST, PARTIAL } from './steps.ts';

const DAYS_COMPARED = 7;
const SHORT_BELOW = 0.8;
const USUALLY_FILLED = 0.7;
const UNUSUALLY_REPLACED = 0.25;
/** Among fewer, a share says nothing. */
const LEAST_RECORDS = 3;
/** Many shops show it only during a sale. */
const COMES_AND_GOES = 'regular_price';

/** What was scraped of one source on one day. */
export interface DayFacts {
  day: number;
  /** Only partial data came, so the day says nothing of what is absent. */
  partial: boolean;
  records: number;
  rejected: number;
  /** For each field, the records whose recipe has it, and how many of those fill it. */
  fields: Map<string, { records: number; filled: number }>;
  /** The number of items, by the gap that `forEachStep` gives. */
  steps: Map<number, number>;
}

export type Fault =
  | { kind: 'short'; items: number; usual: number }
  | { kind: 'empty'; field: string; share: number; usual: number }
  | { kind: 'rejected'; share: number }
  | { kind: 'replaced'; share: number };

export interface SourceDay {
  day: number;
  partial: boolean;
  items: number;
  /** Those of the items that a snapshot listed, and how many of them the last healthy one lacked. */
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

/** Judges a source's days, which come in order, each against the healthy ones before it. */
export function judgeDays(days: readonly DayFacts[], acceptedDays: ReadonlySet<number>): SourceDay[] {
  let counts = new Usual();
  let fills = new Map<string, Usual>();
  // Some sources replace most of their items every day, so this learns from unhealthy days too.
  const replacements = new Usual();
  let lastSnapshot: SourceDay | undefined;

  return days.map((facts) => {
    const { day, partial, records, rejected } = facts;
    const listed = itemsIn(facts, (gap) => gap !== PARTIAL);
    const kept = itemsIn(facts, (gap) => gap > FIRST && day - gap >= (lastSnapshot?.day ?? day));
    const coverage = new Map(
      [...facts.fields].map(([name, { filled, records }]) => [name, filled / records]),
    );

    const faults: Fault[] = [];
    if (rejected > records) faults.push({ kind: 'rejected', share: rejected / (rejected + records) });
    const usual = counts.median();
    if (!partial && listed < SHORT_BELOW * usual) faults.push({ kind: 'short', items: listed, usual });
    faults.push(...emptiedFields(facts, fills));
    if (!partial && lastSnapshot?.listed) {
      const replaced = Math.max(0, Math.min(listed, lastSnapshot.listed) - kept);
      const share = replaced / lastSnapshot.listed;
      if (replaced >= LEAST_RECORDS && share - replacements.median() >= UNUSUALLY_REPLACED)
        faults.push({ kind: 'replaced', share });
      replacements.add(share);
    }

    const accepted = acceptedDays.has(day);
    const healthy = accepted || faults.length === 0;
    const items = itemsIn(facts, () => true);
    const judged = {
      day,
      partial,
      items,
      listed,
      arrived: listed - kept,
      rejected,
      coverage,
      faults,
      accepted,
      healthy,
    };
    if (accepted) fills = new Map();
    if (accepted && !partial) counts = new Usual();
    if (healthy)
      for (const [name, share] of coverage) fills.set(name, (fills.get(name) ?? new Usual()).add(share));
    if (healthy && !partial) {
      counts.add(listed);
      lastSnapshot = judged;
    }
    return judged;
  });
}

function emptiedFields({ fields }: DayFacts, fills: ReadonlyMap<string, Usual>): Fault[] {
  return [...fields].flatMap(([field, { filled, records }]) => {
    const [share, usual] = [filled / records, fills.get(field)?.median() ?? 0];
    const isEmptied =
      records >= LEAST_RECORDS && usual >= USUALLY_FILLED && share < Math.min(0.5, usual - 0.3);
    return isEmptied && field !== COMES_AND_GOES ? [{ kind: 'empty', field, share, usual }] : [];
  });
}

function itemsIn({ steps }: DayFacts, counts: (gap: number) => boolean): number {
  let sum = 0;
  for (const [gap, items] of steps) if (counts(gap)) sum += items;
  return sum;
}

/** The latest few of a figure. */
class Usual {
  #latest: number[] = [];

  add(figure: number): this {
    this.#latest = [...this.#latest, figure].slice(-DAYS_COMPARED);
    return this;
  }

  /** NaN while there are none, so that nothing compares with it. */
  median(): number {
    const sorted = this.#latest.toSorted((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
  }
}

export function describeFault(fault: Fault): string {
  const percent = (share: number) => `${Math.round(100 * share)}%`;
  switch (fault.kind) {
    case 'short':
      return `Only ${fault.items} of the usual ${Math.round(fault.usual)} items`;
    case 'empty':
      return `${fault.field} is filled in ${percent(fault.share)} of records, and usually in ${percent(fault.usual)}`;
    case 'rejected':
      return `${percent(fault.share)} of records were rejected`;
    case 'replaced':
      return `${percent(fault.share)} of items were replaced at once`;
  }
}
