/** Which of the hosts that the user gives are private. Only those are stored, so a public one cannot lead inside later. */
import pLimit from 'p-limit';
import { hostsOf } from '../../core/fetching/private-hosts.ts';
import type { Network } from './provider.ts';
import { isLocal } from './services.ts';
import { privacyTestOf } from './through-command.ts';

const AT_ONCE = 4;

/** Null where that is unknown: the name does not resolve, or this is a browser with no command to ask. */
export async function isPrivateHost(network: Network, host: string): Promise<boolean | null> {
  const url = new URL(`http://${host}`);
  return (await privacyTestOf(network)?.(url.href)) ?? (isLocal(url.hostname) || null);
}

/** Of `typed`, the hosts that are private now. Those of `trusted` were allowed, and stay so unless they are public. */
export async function privateHostsAmong(
  network: Network,
  { typed = [], trusted = [] }: { typed?: readonly string[]; trusted?: readonly string[] },
): Promise<string[]> {
  const allowed = new Set(hostsOf(trusted));
  const found = await pLimit(AT_ONCE).map(hostsOf([...trusted, ...typed]), async (host) =>
    ((await isPrivateHost(network, host)) ?? allowed.has(host)) ? [host] : [],
  );
  return found.flat();
}
