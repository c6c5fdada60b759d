import { asyncBufferFromBlob, parquetMetadataAsync, parquetScan, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { LarderError, messageOf } from '../../errors.ts';
import type { Found } from '../entry.ts';
import { parseJson } from '../json/parse.ts';
import { checkColumns, checkPartSize } from '../limits.ts';
import { converterFor, leftRaw } from './values.ts';

const ENTRIES_PER_CHUNK = 1000;

export async function* readParquet(
  file: Blob,
  onProgress: (bytesRead: number) => void,
): AsyncGenerator<Found[]> {
  const scan = await openScan(file).catch(refuse);
  const fields = parquetSchema(scan.metadata).children.map((node) => ({
    name: node.element.name,
    convert: converterFor(node),
  }));
  for (const { rowStart, rowEnd } of scan.ranges) {
    const reads = fields.map(async ({ name }) => scan.readColumn({ column: name, rowStart, rowEnd }));
    const columns = await Promise.all(reads).catch(refuse);
    const recordAt = (row: number) =>
      Object.fromEntries(
        fields.map(({ name, convert }, at) => [name, convert(columns[at]?.[row - rowStart])]),
      );
    for (let start = rowStart; start < rowEnd; start += ENTRIES_PER_CHUNK) {
      const length = Math.min(ENTRIES_PER_CHUNK, rowEnd - start);
      yield Array.from({ length }, (_, index) => ({
        line: start + index + 1,
        record: recordAt(start + index),
      }));
      onProgress(Math.round((file.size * (start + length)) / Number(scan.metadata.num_rows)));
    }
  }
}

async function openScan(blob: Blob) {
  const file = await asyncBufferFromBlob(blob);
  const metadata = await parquetMetadataAsync(file);
  checkColumns(metadata.schema.length - 1);
  for (const group of metadata.row_groups) checkPartSize('a row group', Number(group.total_byte_size));
  const decoder = new TextDecoder();
  return parquetScan({
    file,
    metadata: { ...metadata, schema: metadata.schema.map(leftRaw) },
    compressors,
    utf8: false,
    parsers: { jsonFromBytes: (bytes) => parseJson(decoder.decode(bytes)) },
  });
}

function refuse(cause: unknown): never {
  if (cause instanceof LarderError) throw cause;
  const message = `Its Parquet data is damaged or cut off (${messageOf(cause)}). Copy or download the file again.`;
  throw new LarderError(message, { cause });
}
