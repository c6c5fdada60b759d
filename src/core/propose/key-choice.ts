import type { Recipe } from '../recipe/schema.ts';
import { holdsRoundedCodes, isBookingDate, weaknessOf } from './key-parts.ts';
import { identitiesOf, type KeyTester, steadierThan, type Trial } from './key-trial.ts';
import { labelOf, says } from './labels.ts';
import type { Sightings } from './sightings.ts';
import { bestOf } from './stats.ts';

const NEARLY_ALL = 0.97;
const GOOD_ENOUGH = 0.9;
const MAX_PARTS = 4;
/** What a further part must add to a compound key's soundness to be worth the risk that it changes. */
const WORTHWHILE = 0.005;

/** The fields that a key may use: never an amount, a stock status or noise. */
function keyPartsOf(fields: Recipe['fields']): string[] {
  return Object.entries(fields)
    .filter(([, { type, track }]) => track !== false && ['text', 'url', 'number', 'time'].includes(type))
    .filter(([name]) => !says(labelOf(name), 'price', 'discount', 'stock'))
    .map(([name]) => name);
}

/** The best key. A field that is apt to change is a part of it only where the others leave many things merged. */
export function chooseKey(recipe: Recipe, sightings: Sightings, test: KeyTester): Trial | undefined {
  const parts = keyPartsOf(recipe.fields).filter(
    (name) => !holdsRoundedCodes(name, recipe, sightings.timeline.records),
  );
  const weaknesses = new Map(
    parts.map((name) => [name, weaknessOf(name, recipe, sightings.timeline.records)]),
  );
  const firm = parts.filter((name) => !weaknesses.get(name));
  const best = keyAmong(firm, recipe, test);
  if (best && soundnessOf(best) >= GOOD_ENOUGH) return best;
  const tolerable = parts.filter((name) => weaknesses.get(name) !== 'promotion');
  return tolerable.length > firm.length ? keyAmong(tolerable, recipe, test) : best;
}

function keyAmong(parts: string[], recipe: Recipe, test: KeyTester): Trial | undefined {
  const identities = identitiesOf(recipe.fields).filter((name) => parts.includes(name));
  const rivals = identities.map((name) => test([name]));
  const isStable = (trial: Trial) => !steadierThan(trial, rivals);

  // Names get edited, so any sound identifier comes first.
  const isName = ({ key }: Trial) => says(labelOf(key[0] ?? ''), 'name');
  const stable = rivals.filter(isStable);
  const sound = stable.filter((trial) => soundnessOf(trial) >= NEARLY_ALL);
  const single = soundest(sound.filter((trial) => !isName(trial))) ?? soundest(sound);
  if (single) return single;

  const starts = stable.length > 0 ? stable : parts.map((name) => test([name]));
  const start = bestOf(starts, (trial) => trial.coverage ** 2 * trial.uniqueness);
  // The dates on offer move on from scrape to scrape, and each is still an item of its own.
  const isSafe = (longer: Trial, shorter: Trial) =>
    isBookingDate(longer.key.at(-1) ?? '', recipe) ||
    (isStable(longer) && longer.recurrence >= 0.85 * shorter.recurrence);
  return start && extended(start, parts, test, isSafe);
}

function soundnessOf({ coverage, uniqueness }: Trial): number {
  return coverage * uniqueness;
}

/** The first of those that are about as sound as any. */
function soundest(trials: readonly Trial[]): Trial | undefined {
  const best = Math.max(...trials.map(soundnessOf));
  return trials.find((trial) => soundnessOf(trial) >= best - WORTHWHILE);
}

/** Adds the stable parts that tell most products apart, for as long as they help. */
function extended(
  trial: Trial,
  parts: string[],
  test: KeyTester,
  isSafe: (longer: Trial, shorter: Trial) => boolean,
): Trial {
  if (trial.key.length === MAX_PARTS || soundnessOf(trial) > 1 - WORTHWHILE) return trial;
  const better = parts
    .filter((part) => !trial.key.includes(part))
    .map((part) => test([...trial.key, part]))
    .filter((longer) => soundnessOf(longer) >= soundnessOf(trial) + WORTHWHILE)
    .filter((longer) => isSafe(longer, trial));
  const next = soundest(better);
  return next ? extended(next, parts, test, isSafe) : trial;
}
