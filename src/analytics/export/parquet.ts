import { joinBytes } from '../../core/formats/bytes.ts';
import type { Engines } from '../engine.ts';
import type { Result } from '../result.ts';

const BYTES_PER_HANDOVER = 4 << 20;
const HANDOVERS_IN_FLIGHT = 4;

export async function* parquetParts(result: Result, engines: Engines): AsyncGenerator<Blob> {
  const writer = await engines.startParquet(result.arrowSchema);
  const inFlight: Promise<void>[] = [];
  try {
    for (const stream of arrowStreams(result)) {
      inFlight.push(writer.add(stream));
      if (inFlight.length >= HANDOVERS_IN_FLIGHT) await inFlight.shift();
    }
  } catch (error) {
    await Promise.allSettled([...inFlight, writer.finish()]);
    throw error;
  }
  await Promise.all(inFlight);
  yield await writer.finish();
}

/** The result as Arrow streams that can each be read alone. */
function* arrowStreams(result: Result): Generator<Uint8Array> {
  let chunks: Uint8Array[] = [];
  let size = 0;
  for (const chunk of result.arrowChunks()) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < BYTES_PER_HANDOVER) continue;
    yield joinBytes([result.arrowSchema, ...chunks]);
    [chunks, size] = [[], 0];
  }
  yield joinBytes([result.arrowSchema, ...chunks]);
}
