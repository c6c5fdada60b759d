import type { RecordBatch } from 'parquet-wasm';
import type { Engines, ParquetWasm } from '../engine.ts';
import type { Result } from '../result.ts';

/** DuckDB's own choice. It also bounds what the writer holds in memory. */
const ROWS_PER_GROUP = 122_880;

export async function* parquetParts(
  result: Result,
  engines: Engines,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const parquet = await engines.loadParquet();
  const properties = new parquet.WriterPropertiesBuilder()
    .setCompression(parquet.Compression.ZSTD)
    .setMaxRowGroupSize(ROWS_PER_GROUP)
    .build();
  const batches = recordBatches(parquet, result);
  let next = batches.next();
  if (next.done) {
    // The streaming writer takes its schema from the first batch.
    yield parquet.writeParquet(parquet.Table.fromIPCStream(result.arrowSchema), properties).slice();
    return;
  }
  // The writer cannot pass on an error of its input, so the input ends instead and the error waits here.
  const failures: unknown[] = [];
  const input = new ReadableStream<RecordBatch>({
    pull(controller) {
      if (next.done) return controller.close();
      controller.enqueue(next.value);
      try {
        next = batches.next();
      } catch (error) {
        failures.push(error);
        controller.close();
      }
    },
  });
  const output = (await parquet.transformParquetStream(input, properties)).getReader();
  for (let part = await output.read(); !part.done; part = await output.read()) yield part.value;
  if (failures.length > 0) throw failures[0];
}

function* recordBatches({ Table }: ParquetWasm, result: Result): Generator<RecordBatch> {
  const { arrowSchema } = result;
  for (const batch of result.arrowBatches()) {
    const stream = new Uint8Array(arrowSchema.length + batch.length);
    stream.set(arrowSchema);
    stream.set(batch, arrowSchema.length);
    const table = Table.fromIPCStream(stream);
    const batches = table.recordBatches();
    table.free();
    yield* batches;
  }
}
