import type { PairVerdict } from '../../core/comparison/wording.ts';
import { verdictText } from '../../display/verdicts.ts';
import { LinkedText } from '../shared/LinkedText.tsx';

export const Verdict = ({ verdict }: { verdict: PairVerdict }) => <LinkedText text={verdictText(verdict)} />;
