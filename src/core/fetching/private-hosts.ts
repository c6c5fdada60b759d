/** A private address is fetched only if the user has asked for its host. Hosts are told apart by their ports too. */

export const hostsOf = (urls: readonly string[]): string[] => [
  ...new Set(urls.flatMap((url) => (URL.canParse(url) && new URL(url).host) || [])),
];

export function isAskedFor(url: string, privateHosts: readonly string[]): boolean {
  const { host, hostname, port, protocol } = new URL(url);
  const spellings = [host, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return privateHosts.some((one) => spellings.includes(one.toLowerCase()));
}

export const PRIVATE_HOST_NOTE_END =
  ' is a private address that came from a file or a page. It is fetched only if you allow it.';

export const privateHostNote = (url: string) => new URL(url).host + PRIVATE_HOST_NOTE_END;

/** The host that an attempt's note refuses, if it is such a note. */
export function refusedHostIn(note: string | undefined): string | undefined {
  const host = note?.endsWith(PRIVATE_HOST_NOTE_END) ? note.slice(0, -PRIVATE_HOST_NOTE_END.length) : '';
  return /^\S+$/.test(host) ? host : undefined;
}
