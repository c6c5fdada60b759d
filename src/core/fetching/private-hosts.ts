/** A private address is fetched only if the user has asked for its host. Hosts are told apart by their ports too. */
import { LarderError } from '../errors.ts';

export const hostsOf = (urls: readonly string[]): string[] => [
  ...new Set(urls.flatMap((url) => (URL.canParse(url) && new URL(url).host) || [])),
];

export function isAskedFor(url: string, privateHosts: readonly string[]): boolean {
  const { host, hostname, port, protocol } = new URL(url);
  const spellings = [host, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return privateHosts.some((one) => spellings.includes(one.toLowerCase()));
}

export class PrivateHostError extends LarderError {
  readonly host: string;

  constructor(url: string) {
    const { host } = new URL(url);
    super(`${host} is a private address that you have not allowed, so it was not fetched.`);
    this.host = host;
  }
}
