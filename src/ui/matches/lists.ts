import type { Verdict } from '../../core/matching/decisions.ts';
import type { PairList, PairView } from '../../core/matching/review.ts';

export const LISTS: Record<PairList, { label: string; about: string }> = {
  recommended: { label: 'Suggested', about: 'The surest come first.' },
  unsure: { label: 'Less likely', about: 'These look alike, but most are wrong.' },
  otherPacks: {
    label: 'Other packs',
    about: 'The same product in another pack. Accept one to compare the two by unit price.',
  },
  gtins: {
    label: 'Doubtful GTINs',
    about: 'Their names and prices disagree, so they are not linked unless you accept.',
  },
  linked: { label: 'Linked', about: 'Joined by you or by a shared GTIN.' },
  rejected: {
    label: 'Rejected',
    about: 'These are never linked or suggested again, unless you link them here.',
  },
};

export const isSuggested = (list: PairList) => list !== 'linked' && list !== 'rejected';

export const TIES = { gtin: 'Same GTIN', link: 'Linked', 'other-pack': 'Other pack' };

export interface Answer {
  key: 'a' | 'p' | 'r';
  label: string;
  verdict: Verdict;
}

/** What can be said of a pair in a list. */
export function answersFor(list: PairList, { tie }: Pick<PairView, 'tie'>): Answer[] {
  const reject: Answer = { key: 'r', label: list === 'linked' ? 'Unlink' : 'Reject', verdict: 'different' };
  const otherPack: Answer = { key: 'p', label: 'Other pack', verdict: 'other-pack' };
  const samePack: Answer = { key: 'p', label: 'Same pack', verdict: 'same' };
  if (list === 'otherPacks') return [{ key: 'a', label: 'Accept', verdict: 'other-pack' }, reject, samePack];
  if (list === 'linked') return [reject, tie === 'other-pack' ? samePack : otherPack];
  if (list === 'rejected') return [{ key: 'a', label: 'Link', verdict: 'same' }, otherPack];
  return [{ key: 'a', label: 'Accept', verdict: 'same' }, reject, otherPack];
}

export const DONE: Record<Verdict, string> = {
  same: 'Linked',
  'other-pack': 'Compared by unit price:',
  different: 'Rejected',
};
