import { describeRest, describeVerdict, type PairVerdict } from '../../core/comparison/wording.ts';

export function Verdict({ verdict }: { verdict: PairVerdict }) {
  return (
    <>
      {describeVerdict(verdict)} <span className="muted">{describeRest(verdict)}</span>
    </>
  );
}
