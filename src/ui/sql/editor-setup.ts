import { completeFromList, ifNotIn } from '@codemirror/autocomplete';
import { PostgreSQL, sql } from '@codemirror/lang-sql';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { SqlTable } from '../../core/sql/schema.ts';

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--info)' },
  { tag: tags.string, color: 'var(--accent)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warn)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

export function sqlExtensions(tables: SqlTable[], run: (text: string) => void): Extension {
  const namespace = Object.fromEntries(
    tables.map(({ name, columns }) => [name, columns.map((column) => column.name)]),
  );
  const everyColumn = new Map(tables.flatMap(({ columns }) => columns.map(({ name, type }) => [name, type])));
  // Columns are offered with no table named, since FROM is typed after them.
  const unqualified = [...everyColumn].map(([name, type]) => ({
    label: name,
    apply: identifierOf(name),
    detail: type,
    type: 'property',
    boost: 1,
  }));
  return [
    syntaxHighlighting(COLOURS),
    lineNumbers(),
    sql({ dialect: PostgreSQL, schema: namespace, upperCaseKeywords: true }),
    PostgreSQL.language.data.of({
      autocomplete: ifNotIn(['String', 'LineComment', 'CompositeIdentifier'], completeFromList(unqualified)),
    }),
    keymap.of([
      {
        key: 'Mod-Enter',
        run: ({ state }) => {
          run(state.doc.toString());
          return true;
        },
      },
    ]),
  ];
}

const identifierOf = (name: string) =>
  /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
