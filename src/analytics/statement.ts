import type { DuckDBBindings } from '@duckdb/duckdb-wasm/blocking';
import { LarderError } from '../core/errors.ts';
import { withConnection } from './engine.ts';
import { sqlError } from './sql-errors.ts';

const EXPLAIN = /^EXPLAIN(?:\s+ANALY[SZ]E)?\b/i;

export interface Statement {
  /** The user's query as a subquery, starting on the second line. */
  from: string;
  /** `EXPLAIN` or `EXPLAIN ANALYZE`, if that came before the query. */
  explain: string | null;
}

/**
 * Accepts one query and nothing else. SQL that parses by itself cannot close the brackets put around it,
 * and between brackets DuckDB's grammar allows no statement that writes.
 */
export function statementOf(duckdb: DuckDBBindings, text: string): Statement {
  const sql = text.trimEnd();
  const { comments, code } = split(duckdb, sql);
  const fault = syntaxFault(duckdb, sql);
  if (fault) throw fault;
  if (!code) throw new LarderError('There is no query to run.');
  const explain = EXPLAIN.exec(code)?.[0] ?? '';
  const from = `FROM (\n${comments}${explain.replace(/\S/g, ' ')}${code.slice(explain.length)}\n)`;
  if (syntaxFault(duckdb, from)) {
    throw new LarderError(
      'SQL here only reads, one query at a time: SELECT, WITH, FROM, PIVOT, DESCRIBE, SUMMARIZE, SHOW or EXPLAIN. ' +
        'To change the data, import a file or edit a recipe.',
    );
  }
  return { from, explain: explain.replace(/\s+/, ' ') || null };
}

/** Separates the comments before the code, and drops the semicolons after it. */
function split(duckdb: DuckDBBindings, sql: string): { comments: string; code: string } {
  const bytes = new TextEncoder().encode(sql);
  const { offsets } = duckdb.tokenize(sql);
  const last = offsets.findLastIndex((offset) => bytes[offset] !== ';'.charCodeAt(0));
  const text = (start?: number, end?: number) => new TextDecoder().decode(bytes.subarray(start, end));
  return { comments: text(0, offsets[0]), code: last < 0 ? '' : text(offsets[0], offsets[last + 1]) };
}

/** DuckDB refuses to prepare two statements, but only after it has parsed them. */
function syntaxFault(duckdb: DuckDBBindings, sql: string): LarderError | null {
  try {
    withConnection(duckdb, (connection) => connection.prepare(`SELECT 1; SELECT 1;\n${sql}`));
  } catch (error) {
    const fault = sqlError(error);
    if (fault.message.startsWith('Parser Error')) return fault;
  }
  return null;
}
