import { hash } from '../hashing.ts';
import { pairKey, type Verdict } from '../matching/decisions.ts';
import type { Collection } from './collection.ts';
import type { LarderState } from './state.ts';

/** The pairs on which one device's verdict has overruled another's, unless the user has settled that. */
export function openMatchClashes(state: LarderState, { members, verdicts }: Collection) {
  const given = new Map<string, { verdict: Verdict; entry: string }[]>();
  for (const { changes, clock, device } of state.entries)
    for (const change of changes) {
      if (change.type === 'lift-objections' && members.includes(change.collectionId))
        for (const key of change.pairs.map(pairKey)) {
          const isLifted = (entry: string) => change.entries.some((one) => one.startsWith(`${entry}:`));
          given.set(key, given.get(key)?.filter(({ entry }) => !isLifted(entry)) ?? []);
        }
      if (change.type !== 'decide-matches' || !members.includes(change.collectionId)) continue;
      for (const pair of change.revised ?? []) given.delete(pairKey(pair));
      const said = { verdict: change.verdict, entry: `${clock}:${device}` };
      for (const key of change.pairs.map(pairKey)) if (!given.get(key)?.push(said)) given.set(key, [said]);
    }
  return [...given].flatMap(([key, all]) => {
    const verdict = verdicts.get(key);
    const overruled = all.find((said) => said.verdict !== verdict);
    if (!overruled || !verdict || verdict === 'same') return [];
    const id = `match-${hash(`${key} ${overruled.entry}`).slice(0, 16)}`;
    return state.settledConflicts.has(id) ? [] : { id, verdict };
  });
}
