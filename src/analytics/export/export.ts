import { blobOf } from '../../core/formats/bytes.ts';
import type { ExportFormat } from '../../core/sql/results.ts';
import { jsonOf, rowOf } from '../cells.ts';
import type { Engines } from '../engine.ts';
import type { Result } from '../result.ts';
import { csvParts } from './csv.ts';
import { parquetParts } from './parquet.ts';
import { xlsxParts } from './xlsx.ts';

interface Format {
  type: string;
  parts(result: Result, engines: Engines): Iterable<BlobPart> | AsyncIterable<BlobPart>;
}

const FORMATS: Record<ExportFormat, Format> = {
  parquet: { type: 'application/vnd.apache.parquet', parts: parquetParts },
  csv: { type: 'text/csv;charset=utf-8', parts: csvParts },
  jsonl: { type: 'application/x-ndjson', parts: jsonlParts },
  xlsx: { type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', parts: xlsxParts },
};

export async function exportResult(result: Result, format: ExportFormat, engines: Engines): Promise<Blob> {
  const { type, parts } = FORMATS[format];
  return blobOf(parts(result, engines), type);
}

/** Decimals and large integers stay strings, because most readers would round a JSON number to a double. */
function* jsonlParts(result: Result): Generator<string> {
  for (const rows of result.rowChunks()) {
    yield rows.map((cells) => `${jsonOf(rowOf(result.columns, cells))}\n`).join('');
  }
}
