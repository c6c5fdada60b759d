import pLimit from 'p-limit';
import { sharedBytesAt } from '../../core/formats/bytes.ts';

const LARGE = 8 << 20;
const largeFiles = pLimit(1);

/**
 * The platform's SHA-256 is several times as fast as a library's, but needs its whole input in memory. So large files
 * are hashed one at a time.
 */
export function sha256Of(file: Blob): Promise<string> {
  async function hash() {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await sharedBytesAt(file)));
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  }
  return file.size > LARGE ? largeFiles(hash) : hash();
}
