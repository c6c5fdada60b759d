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

/** All that has gone wrong in the command's checks. */
export const failuresOf = ({ command }: PairingView) => [
  ...(command?.failures ?? []),
  ...Object.values(command?.fetchers ?? {}).flatMap(({ failure }) => failure ?? []),
];
