import type { ResultColumn } from '../core/sql/results.ts';

const QUOTED = /"(?:[^"]|"")*"|'(?:[^']|'')*'/g;
/** Types that DuckDB's Arrow output drops or garbles, or that the Parquet writer refuses. */
const AWKWARD =
  /"(?:[^"]|"")*"|\b(?:ENUM\((?:'(?:[^']|'')*'(?:, )?)*\)|INTERVAL|TIME WITH TIME ZONE|TIME_NS|BIT|BIGNUM|UHUGEINT|TIMESTAMP_M?S)(?=$|[,)[])/g;
const UNION_OR_TUPLE = /\bUNION\(|\bSTRUCT\(\w*(?: WITH TIME ZONE)?[,()[]/;

const KINDS: [RegExp, ResultColumn['kind']][] = [
  [/\]$/, 'other'],
  [/^(VARCHAR|UUID|ENUM)/, 'text'],
  [/^(U?(TINY|SMALL|BIG)INT|U?INTEGER|HUGEINT|FLOAT|DOUBLE)$/, 'number'],
  [/^DECIMAL/, 'decimal'],
  [/^BOOLEAN$/, 'boolean'],
  [/^TIMESTAMP/, 'time'],
  [/^DATE$/, 'date'],
];

export function kindOf(type: string): ResultColumn['kind'] {
  return KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? 'other';
}

/** The type in which a column leaves DuckDB: its own, with each awkward part as the text that DuckDB prints. */
export function portableType(type: string): string {
  if (UNION_OR_TUPLE.test(type.replace(QUOTED, '"'))) return 'VARCHAR';
  return type.replace(AWKWARD, (part) => {
    if (part.startsWith('"')) return part;
    return part.startsWith('TIMESTAMP') ? 'TIMESTAMP' : 'VARCHAR';
  });
}
