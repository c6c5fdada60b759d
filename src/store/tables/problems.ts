import type { Import } from '../../core/journal/entries.ts';
import type { Flaw } from '../../core/recipe/reading.ts';
import { DAMAGED_FILE, type ProblemFilter, type ProblemGroup, type ProblemView } from '../../core/views.ts';
import type { Database } from '../platform/databases.ts';
import type { TableContext } from './context.ts';

export const CREATE_PROBLEMS = `
  -- Only conflicts have an item and a winner. They are filed under the record that lost, and are worked out again
  -- with that item's history.
  CREATE TABLE problems (
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    field TEXT,
    reason TEXT NOT NULL,
    text TEXT NOT NULL,
    item INTEGER,
    winner_file INTEGER,
    winner_line INTEGER
  );
  CREATE INDEX problems_by_file ON problems (file, line);
  CREATE INDEX conflicts_by_item ON problems (item) WHERE item IS NOT NULL;
  CREATE INDEX conflicts_by_winner ON problems (winner_file, winner_line) WHERE winner_file IS NOT NULL;`;

interface Line {
  file: number;
  line: number;
}

interface ProblemRow extends Flaw, Line {}

/** The lines of a file in the range (`after`, `last`]. */
interface LineRange {
  file: number;
  after: number;
  last: number;
}

export function addProblem(
  database: Database,
  { file, line }: Line,
  { field, reason, text }: Flaw,
  conflict?: { item: number; winner: Line },
): void {
  database.run(
    'INSERT INTO problems VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    file,
    line,
    field,
    reason,
    text,
    conflict?.item ?? null,
    conflict?.winner.file ?? null,
    conflict?.winner.line ?? null,
  );
}

/** The conflicts over an item are worked out again with its history. */
export function removeConflicts(database: Database, item: number): void {
  database.run('DELETE FROM problems WHERE item = ?', item);
}

export function problemsAfter(tables: TableContext, rowid: number, count: number) {
  return tables.database
    .all<ProblemRow & { rowid: number }>(
      'SELECT rowid, * FROM problems WHERE rowid > ? ORDER BY rowid LIMIT ?',
      rowid,
      count,
    )
    .map((row) => ({ ...row, ...tables.pointerTo(row) }));
}

export function countProblems({ database }: TableContext): number {
  return Number(database.value('SELECT count(*) FROM problems'));
}

export function countProblemsIn({ database }: TableContext, { file, after, last }: LineRange): number {
  const sql = 'SELECT count(*) FROM problems WHERE file = ? AND line > ? AND line <= ?';
  return Number(database.value(sql, file, after, last));
}

/** The conflicts that these lines have won, by the file that lost them. */
export function conflictsWonIn({ database }: TableContext, { file, after, last }: LineRange) {
  return database.all<{ loser: number; count: number }>(
    `SELECT file AS loser, count(*) AS count FROM problems INDEXED BY conflicts_by_winner
     WHERE winner_file = ? AND winner_line > ? AND winner_line <= ? GROUP BY file`,
    file,
    after,
    last,
  );
}

/** Line 0 stands for the file as a whole. */
export function addUnreadableFile(database: Database, file: number, text: string, isSound: boolean): void {
  addProblem(
    database,
    { file, line: 0 },
    { field: null, reason: isSound ? 'The file cannot be read' : DAMAGED_FILE, text },
  );
}

/** The imports that could not be read because their stored copy is damaged. Another copy of the file can mend them. */
export function damagedImports(tables: TableContext): Import[] {
  return tables.database
    .all<{ number: number }>(
      'SELECT number FROM files WHERE EXISTS (SELECT 1 FROM problems WHERE file = number AND line = 0 AND reason = ?)',
      DAMAGED_FILE,
    )
    .map(({ number }) => tables.importAt(number));
}

/** A file's problems include the conflicts that it won. */
export function listProblems(
  tables: TableContext,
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
       WHERE (file IN (SELECT value FROM json_each(?1)) ${importId ? 'OR winner_file = ?1 ->> 0' : ''})
         AND (?2 IS NULL OR (reason = ?2 AND field IS ?3))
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
export function groupProblems({ database }: TableContext): ProblemGroup[] {
  return database.all<ProblemGroup>(
    `WITH recipes AS MATERIALIZED (SELECT number, import ->> 'recipeId' AS id, import ->> 'id' AS importId FROM files)
     SELECT recipes.id AS recipeId, field, reason, count(*) AS count, max(text) AS example, importId
     FROM recipes JOIN problems ON file = number GROUP BY 1, 2, 3 ORDER BY 4 DESC, 3`,
  );
}
