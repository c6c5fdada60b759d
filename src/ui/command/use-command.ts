import { useQuery } from '@tanstack/react-query';
import { command } from '../../client/command.ts';
import type { CommandState, CommandStatus } from '../../core/command-protocol.ts';

/** Nothing announces that the command has started or stopped. */
const POLL_MS = 5000;

export const COMMAND_STATUS_KEY = ['command status'];

export function useCommandStatus(): CommandStatus | undefined {
  return useQuery({
    queryKey: COMMAND_STATUS_KEY,
    queryFn: () => command.status(),
    staleTime: 0,
    structuralSharing: true,
    refetchInterval: ({ state }) => state.data?.state !== 'none' && POLL_MS,
  }).data;
}

/** How this browser stands with the `larder` command. Undefined for the moment that it takes to ask. */
export const useCommand = (): CommandState | undefined => useCommandStatus()?.state;
