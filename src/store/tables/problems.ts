import type { Import } from '../../core/journal/entries.ts';
import type { Flaw } from '../../core/recipe/reading.ts';
import { DAMAGED_FILE, type ProblemFilter, type ProblemGroup, type ProblemView } from '../../core/views.ts';
import type { Database } from '../platform/databases.ts';
import type { Tables } from './tables.ts';

export interface ProblemRow extends Flaw {
  file: number;
  line: number;
}

export function addProblem(
  database: Database,
  { file, line }: { file: number; line: number },
  { field, reason, text }: Flaw,
  item: number | null = null,
): void {
  database.run('INSERT INTO problems VALUES (?, ?, ?, ?, ?, ?)', file, line, field, reason, text, item);
}

export function countProblems({ database }: Tables): number {
  return database.all<{ count: number }>('SELECT count(*) AS count FROM problems')[0]?.count ?? 0;
}

export function countProblemsIn(
  { database }: Tables,
  file: number,
  afterLine: number,
  lastLine = Number.MAX_SAFE_INTEGER,
): number {
  const sql = 'SELECT count(*) AS count FROM problems WHERE file = ? AND line > ? AND line <= ?';
  return database.all<{ count: number }>(sql, file, afterLine, lastLine)[0]?.count ?? 0;
}

/** Line 0 stands for the file as a whole. */
export function addUnreadableFile(database: Database, file: number, text: string, isSound: boolean): void {
  addProblem(
    database,
    { file, line: 0 },
    { field: null, reason: isSound ? 'The file cannot be read' : DAMAGED_FILE, text },
  );
}

/** The imports that were not read because of their stored copy, which another copy can mend. */
export function damagedImports(tables: Tables): Import[] {
  return tables.database
    .all<{ number: number }>(
      'SELECT number FROM files WHERE EXISTS (SELECT 1 FROM problems WHERE file = number AND line = 0 AND reason = ?)',
      DAMAGED_FILE,
    )
    .map(({ number }) => tables.importAt(number));
}

export function listProblems(
  tables: Tables,
  { importId, cause }: ProblemFilter,
  start: number,
  count: number,
): ProblemView[] {
  const files = tables.imports.flatMap(({ id, recipeId }, file) =>
    id === (importId ?? id) && recipeId === (cause?.recipeId ?? recipeId) ? [file] : [],
  );
  return tables.database
    .all<ProblemRow>(
      `SELECT file, line, field, reason, text FROM problems
       WHERE file IN (SELECT value FROM json_each(?1)) AND (?2 IS NULL OR (reason = ?2 AND field IS ?3))
       ORDER BY file, line LIMIT ?4 OFFSET ?5`,
      JSON.stringify(files),
      cause?.reason ?? null,
      cause?.field ?? null,
      count,
      start,
    )
    .map((row) => ({ ...tables.pointerTo(row), field: row.field, reason: row.reason, text: row.text }));
}

/** Problems by cause, the commonest first. */
export function groupProblems({ database }: Tables): ProblemGroup[] {
  return database.all<ProblemGroup>(
    `WITH recipes AS MATERIALIZED (SELECT number, import ->> 'recipeId' AS id, import ->> 'id' AS importId FROM files)
     SELECT recipes.id AS recipeId, field, reason, count(*) AS count, max(text) AS example, importId
     FROM recipes JOIN problems ON file = number GROUP BY 1, 2, 3 ORDER BY 4 DESC, 3`,
  );
}
