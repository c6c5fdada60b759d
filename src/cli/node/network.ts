import { RecentHosts } from '../../fetch/providers/hosts.ts';
import { wait } from '../../fetch/providers/network.ts';
import type { Network } from '../../fetch/providers/provider.ts';
import { AddressGuard } from './address-guard.ts';

export function guardedNetwork({ fetchPage, fetchAskedPage, isPrivate } = new AddressGuard()): Network {
  return {
    fetch: (input, init) => fetch(input, init),
    fetchPage,
    fetchAskedPage,
    isPrivate,
    hosts: new RecentHosts(),
    wait,
  };
}

/** One for the process, so that a host's delay holds across the app's pages and the command's own runs. */
export const commandNetwork = guardedNetwork();
