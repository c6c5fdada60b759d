import { parse } from 'tldts';
import { absolute } from '../page.ts';

const SCHEME = /^https?:\/\//i;
/** A comma inside an address is part of it, unless another address starts there. */
const SEPARATOR = /[\s<>"“”]+|[,;|](?=['[(]?(?:https?:\/\/|www\.))|\]\(/i;
const HOST = /^(?:\/\/)?([\p{L}\d.-]+)(:\d+)?(?:[/?#]|$)/u;
/** File names that end like a country's domain. */
const FILE_NAME = /^[^./]+\.(?:md|py|sh|rs|zip|mov)$/i;

export const isComment = (line: string) => /^\s*(?:#|\/\/\s)/.test(line);

export const isImage = (address: string) => /\.(?:jpe?g|png|webp|gif|avif|svg)(?:\?|$)/i.test(address);

/** The text as a web address, with a scheme if it had none. */
export function addressOf(text: string): string | undefined {
  if (SCHEME.test(text)) return absolute(text) && text;
  const [, host = '', port] = HOST.exec(text) ?? [];
  if (!host || FILE_NAME.test(text) || /\s/.test(text)) return undefined;
  const { domain, isIcann, isIp } = parse(host);
  const isLocal = host === 'localhost' || isIp;
  const hasMore = port !== undefined || /^www\.|.\//.test(text);
  const isHost = isLocal ? hasMore : domain && (isIcann || (hasMore && /\.\p{L}{3,}$/u.test(host)));
  if (!isHost) return undefined;
  const address = `${isLocal ? 'http' : 'https'}://${text.replace(/^\/\//, '')}`;
  return absolute(address) && address;
}

/** The addresses of pages in a line of text. */
export function addressesIn(line: string): string[] {
  return line
    .split(SEPARATOR)
    .flatMap(atCommas)
    .flatMap((word) => addressOf(unwrapped(word)) ?? [])
    .filter((address) => !isImage(address));
}

/** Parts `a.com/1,b.com/2` and `Kettle,a.com/1`, and leaves `a.com/kettle,p57,l16.html` whole. */
function atCommas(word: string): string[] {
  const words: string[] = [];
  let isInAddress = false;
  for (const piece of word.split(/(?=[,;])/)) {
    const bare = piece.replace(/^[,;]/, '');
    const startsAddress = addressOf(unwrapped(bare)) !== undefined;
    if (isInAddress && !startsAddress) words[words.length - 1] += piece;
    else words.push(bare);
    isInAddress = startsAddress ? /[/?]/.test(bare.replace(SCHEME, '')) : isInAddress;
  }
  return words;
}

/** Without the quotes, brackets and punctuation of the text around it. */
function unwrapped(word: string): string {
  const start = /^[^/]*?(?=https?:\/\/)|^['‘([]*/i.exec(word)?.[0].length ?? 0;
  const inner = word.slice(start);
  const closers = `.,;:!'’${inner.includes('(') ? '' : ')'}${inner.includes('[') ? '' : ']'}`;
  let end = inner.length;
  while (end > 0 && closers.includes(inner.charAt(end - 1))) end--;
  return inner.slice(0, end);
}
