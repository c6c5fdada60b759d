import type { Import } from '../../core/journal/entries.ts';
import type { LinePointer } from '../../core/views.ts';
import type { Database } from '../platform/databases.ts';
import type { Layout } from './layout.ts';

/** What a table's reads need of `Tables`: the database, and the imports that its file numbers stand for. */
export interface TableContext {
  readonly database: Database;
  readonly layout: Layout;
  readonly imports: readonly Import[];
  importAt(file: number): Import;
  numberOf(importId: string): number | undefined;
  pointerTo(place: { file: number; line: number }): LinePointer;
}
