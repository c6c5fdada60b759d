import type { RecordBatch } from 'parquet-wasm';

type ParquetWasm = Pick<
  typeof import('parquet-wasm'),
  'Compression' | 'Table' | 'WriterPropertiesBuilder' | 'transformParquetStream' | 'writeParquet'
>;

/** DuckDB's own choice. It also bounds what the writer holds in memory. */
const ROWS_PER_GROUP = 122_880;

/** Turns Arrow streams into one Parquet file. In a browser it has a worker, so DuckDB can go on computing rows. */
export class ParquetWriter {
  readonly #chunks = new TransformStream<RecordBatch, RecordBatch>();
  readonly #input = this.#chunks.writable.getWriter();
  #file: Promise<Blob> | undefined;

  constructor(
    private readonly parquet: ParquetWasm,
    private readonly arrowSchema: Uint8Array,
  ) {}

  async add(arrowStream: Uint8Array): Promise<void> {
    const table = this.parquet.Table.fromIPCStream(arrowStream);
    const chunks = table.recordBatches();
    table.free();
    if (chunks.length === 0) return;
    this.#file ??= this.#write();
    await Promise.race([Promise.all(chunks.map((chunk) => this.#input.write(chunk))), this.#file]);
  }

  async finish(): Promise<Blob> {
    const { Table, writeParquet } = this.parquet;
    // The streaming writer takes its schema from the first chunk, so it cannot write a file with no rows.
    if (!this.#file)
      return new Blob([writeParquet(Table.fromIPCStream(this.arrowSchema), this.#properties()).slice()]);
    return (await Promise.all([this.#file, this.#input.close()]))[0];
  }

  async #write(): Promise<Blob> {
    return new Response(
      await this.parquet.transformParquetStream(this.#chunks.readable, this.#properties()),
    ).blob();
  }

  #properties() {
    const { WriterPropertiesBuilder, Compression } = this.parquet;
    return new WriterPropertiesBuilder()
      .setCompression(Compression.ZSTD)
      .setMaxRowGroupSize(ROWS_PER_GROUP)
      .build();
  }
}
