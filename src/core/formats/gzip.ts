import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako';
import { CutOffError, LarderError } from '../errors.ts';
import { type Bytes, chunksOf } from './bytes.ts';
import { checkExpansion } from './limits.ts';

const GZIP_WINDOW_BITS = 15 + 16;
const INPUT_SIZE = 1 << 20;
const OUTPUT_SIZE = 1 << 18;

/**
 * Unzips every member of a gzip file and checks each one's checksum.
 * `DecompressionStream` stops at the second member, and a scraper that appends writes one per record.
 */
export async function* gunzip(file: Blob, onProgress: (bytesRead: number) => void): AsyncGenerator<Bytes> {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW_BITS);
  renewOutput(stream);
  let bytesRead = 0;
  let bytesWritten = 0;
  for await (const input of chunksOf(file, INPUT_SIZE)) {
    Object.assign(stream, { input, next_in: 0, avail_in: input.length });
    bytesRead += input.length;
    while (inflateUntilFull(stream)) {
      bytesWritten += OUTPUT_SIZE;
      checkExpansion(bytesRead, bytesWritten);
      yield takeOutput(stream);
    }
    onProgress(bytesRead);
  }
  yield takeOutput(stream);
  if (stream.total_in > 0) throw new CutOffError('The gzip data ends early.');
}

function inflateUntilFull(stream: ZStream): boolean {
  do {
    const status = zlibInflate(stream, Z_NO_FLUSH);
    if (status === Z_STREAM_END) zlibInflateReset(stream);
    else if (status !== Z_OK && status !== Z_BUF_ERROR) {
      throw new LarderError(`Its gzip data is damaged (${stream.msg}). Copy or download the file again.`);
    }
  } while (stream.avail_in > 0 && stream.avail_out > 0);
  return stream.avail_out === 0;
}

function takeOutput(stream: ZStream): Bytes {
  const filled = stream.output.subarray(0, stream.next_out);
  renewOutput(stream);
  return filled;
}

function renewOutput(stream: ZStream): void {
  Object.assign(stream, { output: new Uint8Array(OUTPUT_SIZE), next_out: 0, avail_out: OUTPUT_SIZE });
}
