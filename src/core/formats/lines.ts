import { LarderError } from '../errors.ts';
import type { Bytes } from './bytes.ts';

const MAX_LINE_LENGTH = 32 << 20;

export async function* linesOf(content: AsyncIterable<Bytes>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of content) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > MAX_LINE_LENGTH) throw new LarderError('It has a line of over 32 MB.');
    yield lines;
  }
  yield [unfinished + decoder.decode()];
}
