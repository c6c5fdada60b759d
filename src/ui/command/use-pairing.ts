import { useQuery } from '@tanstack/react-query';
import { pairing } from '../../client/command.ts';
import type { PairingView } from '../../core/pairing-protocol.ts';

/** Undefined until it has been read for this screen, since an older answer could say that it is safe to close the tab. */
export function usePairing(): PairingView | undefined {
  const { data, isFetchedAfterMount } = useQuery({
    queryKey: ['live', 'pairing'],
    queryFn: () => pairing.view(),
    refetchOnMount: 'always',
    structuralSharing: true,
  });
  return isFetchedAfterMount ? data : undefined;
}

/** Whether the tab can be closed: the command has every change, and nothing is being fetched here. */
export const isHandedOver = ({ isInStep, fetching }: PairingView) => isInStep && fetching === 'no';

/** Whether the command has this schedule, and is not running it. */
export const isHeldUp = (view: PairingView | undefined, fetcherId: string) =>
  view?.isPaired === true &&
  (view.isStopped || (view.command?.schedules[fetcherId]?.notBefore ?? 0) > Date.now());

/** All that has gone wrong in the command's checks. */
export const failuresOf = ({ command }: PairingView) => [
  ...(command?.failures ?? []),
  ...Object.values(command?.fetchers ?? {}).flatMap(({ failure }) => failure ?? []),
];
