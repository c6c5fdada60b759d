import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { CutOffError, LarderError } from '../../errors.ts';
import { type Bytes, joinBytes } from '../bytes.ts';
import { contentOf } from '../content.ts';
import { isPlainAscii } from '../encoding.ts';

/** A page is parsed whole. One that has its images inside it can be this large. */
const MAX_PAGE_MB = 64;

export async function pageBytesOf(file: Blob): Promise<Bytes> {
  const chunks: Bytes[] = [];
  let size = 0;
  try {
    for await (const chunk of contentOf(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_PAGE_MB << 20) throw new LarderError(`It is a web page of over ${MAX_PAGE_MB} MB.`);
    }
  } catch (error) {
    throw error instanceof CutOffError ? new LarderError('It is cut off. Save the page again.') : error;
  }
  return joinBytes(chunks);
}

/** As a browser finds it, except that scrapers write pages as UTF-8 and leave the old declaration in. */
export function pageEncodingOf(bytes: Bytes): string {
  const isUtf8 = !isPlainAscii(bytes) && isValidUtf8(bytes);
  const options = { defaultEncoding: 'windows-1252', maxBytes: bytes.length };
  return getEncoding(bytes, {
    ...options,
    ...(isUtf8 && { transportLayerEncodingLabel: 'utf-8' }),
  }).toLowerCase();
}

function isValidUtf8(bytes: Bytes): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
    return true;
  } catch {
    return false;
  }
}

export function decodePage(bytes: Bytes, encoding: string): string {
  try {
    return legacyHookDecode(bytes, encoding);
  } catch {
    throw new LarderError(`It cannot be read as "${encoding}", which is not a known encoding.`);
  }
}
