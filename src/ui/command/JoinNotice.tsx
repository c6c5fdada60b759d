import { useQuery } from '@tanstack/react-query';
import { pairing } from '../../client/command.ts';
import { attempt } from '../shared/ask.tsx';
import { useCommand } from './use-command.ts';
import { usePairing } from './use-pairing.ts';

/** Offers a browser that has no data what another has handed to the command. */
export function JoinNotice() {
  return useCommand() === 'connected' && <Offer />;
}

function Offer() {
  const view = usePairing();
  const { data: canJoin } = useQuery({
    queryKey: ['can join'],
    queryFn: () => pairing.canJoin(),
    staleTime: 0,
  });
  if (!canJoin || !view || view.isPaired) return null;
  return (
    <p className="notice">
      The larder command keeps the collections of a paired browser.{' '}
      <button
        type="button"
        className="link"
        onClick={() => attempt('This browser was not paired', () => pairing.pair())}
      >
        Pair this one to share them
      </button>
    </p>
  );
}
