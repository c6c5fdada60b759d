import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import { timed } from './measure.ts';

/** Each peer gives its seconds, and the number of history rows that it found. */
export async function pythonBaseline(dump) {
  const database = `${dump}.db`;
  const script = fileURLToPath(new URL('baseline.py', import.meta.url));
  const outcome = await timed(() => Number(execFileSync('python3', [script, dump, database])));
  rmSync(database);
  return outcome;
}

async function withDuckDb(threads, use) {
  const instance = await DuckDBInstance.create(':memory:', { threads });
  try {
    return await use(await instance.connect());
  } finally {
    instance.closeSync();
  }
}

/** One query that finds the changes, and stores nothing. */
export function duckDbChanges(dump) {
  const sql = `SELECT count(*) FROM (
    SELECT 1 FROM read_ndjson('${dump}')
    QUALIFY (price, stock) IS DISTINCT FROM lag((price, stock)) OVER (PARTITION BY url ORDER BY scraped_at))`;
  return withDuckDb('2', (db) => timed(async () => Number((await db.runAndReadAll(sql)).getRows()[0][0])));
}

/** Writes the rows of a Parquet file again, from a table in memory. */
export function duckDbExport(parquet) {
  return withDuckDb('1', async (db) => {
    await db.run(`CREATE TABLE rows AS FROM read_parquet('${parquet}')`);
    return timed(() => db.run(`COPY rows TO '${parquet}.again' (FORMAT parquet, COMPRESSION zstd)`));
  });
}

/** `JSON.parse` of every line of the handed file, in a worker. The page must be free of Larder's policy. */
export function parseFloor(page) {
  const parseLines = async ({ data: file }) => {
    let [unfinished, records] = ['', 0];
    for await (const text of file.stream().pipeThrough(new TextDecoderStream())) {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop();
      for (const line of lines) if (JSON.parse(line)) records++;
    }
    postMessage(records);
  };
  return timed(() =>
    page.evaluate((source) => {
      const worker = new Worker(URL.createObjectURL(new Blob([`onmessage = ${source}`])));
      worker.postMessage(window.handed.files[0]);
      return new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));
    }, String(parseLines)),
  );
}
