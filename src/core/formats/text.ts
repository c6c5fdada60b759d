import { CutOffError, LarderError } from '../errors.ts';
import type { Bytes } from './bytes.ts';

/** Readers yield a chunk for each block, so this bounds the work between two reports of progress. */
const BLOCK_SIZE = 1 << 17;

export async function* decodeText(content: AsyncIterable<Bytes>, encoding: string): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  for await (const chunk of content) {
    for (let at = 0; at < chunk.length; at += BLOCK_SIZE) {
      yield decoder.decode(chunk.subarray(at, at + BLOCK_SIZE), { stream: true });
    }
  }
}

/** For a reader that tells from the text itself that it ends too early. */
export async function* untilCutOff(text: AsyncIterable<string>): AsyncGenerator<string> {
  try {
    yield* text;
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new LarderError(`It cannot be read as "${encoding}", which is not a known encoding.`);
  }
}
