import { RecentHosts } from '../../fetch/providers/hosts.ts';
import { wait } from '../../fetch/providers/network.ts';
import type { Hosts, Network } from '../../fetch/providers/provider.ts';
import { AddressGuard } from './address-guard.ts';

export function guardedNetwork(
  { fetchPage, fetchAskedPage, isPrivate } = new AddressGuard(),
): Network & { hosts: Hosts } {
  return {
    fetch: (input, init) => fetch(input, init),
    fetchPage,
    fetchAskedPage,
    isPrivate,
    hosts: new RecentHosts(),
    wait,
  };
}

export const commandGuard = new AddressGuard();

/** One for the process, so that a host's delay holds across all that it fetches. */
export const commandNetwork = guardedNetwork(commandGuard);
