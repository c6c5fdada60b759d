import { describeRest, describeVerdict, type PairVerdict } from '../../core/comparison/wording.ts';

export function Verdict({ verdict }: { verdict: PairVerdict }) {
  return (
    <>
      {describeVerdict(verdict)} <span className="muted">{describeRest(verdict)}</span>
    </>
  );
}

export const NO_VERDICT = 'No two shops have prices to compare for a product that they share.';
