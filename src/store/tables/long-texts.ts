/** A full-text index of the texts that are too long for the listing to hold, such as descriptions. */
import { tokensOf } from '../../core/items/search.ts';
import type { Database } from '../platform/databases.ts';

export const CREATE_LONG_TEXTS = `
  CREATE VIRTUAL TABLE long_texts USING fts5(text, content = '', contentless_delete = 1, tokenize = ascii);`;

/** SQLite splits at ASCII signs only, since its own idea of a letter is that of an old Unicode. */
const OTHER_SIGNS = /[^\p{ASCII}\p{L}\p{N}]/gu;

/** The text is folded already. An empty one removes the item. */
export function indexLongTexts(database: Database, item: number, text: string): void {
  if (text === '') database.run('DELETE FROM long_texts WHERE rowid = ?', item);
  else
    database.run('REPLACE INTO long_texts (rowid, text) VALUES (?, ?)', item, text.replace(OTHER_SIGNS, ' '));
}

/** The numbers of the items with a word that has this prefix. */
export function itemsWithWord(database: Database, start: string): Set<number> {
  const query = `"${tokensOf(start).join(' ')}" *`;
  const rows = database.all<{ rowid: number }>(
    'SELECT rowid FROM long_texts WHERE long_texts MATCH ?',
    query,
  );
  return new Set(rows.map(({ rowid }) => rowid));
}
