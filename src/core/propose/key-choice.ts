import type { Recipe } from '../recipe/schema.ts';
import { identitiesOf, type KeyTester, steadierThan, type Trial } from './key-trial.ts';
import { labelOf, says } from './labels.ts';
import { bestOf } from './stats.ts';

const NEARLY_ALL = 0.97;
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

export function chooseKey(fields: Recipe['fields'], test: KeyTester): Trial | undefined {
  const parts = keyPartsOf(fields);
  const identities = identitiesOf(fields).filter((name) => parts.includes(name));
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
  return start && extended(start, parts, test, isStable);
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
  isStable: (trial: Trial) => boolean,
): Trial {
  if (trial.key.length === MAX_PARTS || soundnessOf(trial) > 1 - WORTHWHILE) return trial;
  const better = parts
    .filter((part) => !trial.key.includes(part))
    .map((part) => test([...trial.key, part]))
    .filter((longer) => soundnessOf(longer) >= soundnessOf(trial) + WORTHWHILE)
    .filter((longer) => isStable(longer) && longer.recurrence >= 0.85 * trial.recurrence);
  const next = soundest(better);
  return next ? extended(next, parts, test, isStable) : trial;
}
