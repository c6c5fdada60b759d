import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  completeFromList,
  ifNotIn,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { PostgreSQL, sql } from '@codemirror/lang-sql';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { SqlTable } from '../../core/sql/schema.ts';

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
  '.cm-content': { caretColor: 'var(--text)', padding: '8px 0' },
  '.cm-gutters': { background: 'none', border: 'none', color: 'var(--muted)' },
  '.cm-tooltip': { background: 'var(--surface)', border: '1px solid var(--line)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--on-accent)' },
});

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--info)' },
  { tag: tags.string, color: 'var(--accent)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warn)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

/**
 * By default, Chromium gives text typed over a selection an inline style, which violates the Content-Security-Policy.
 */
const TYPE_OVER_SELECTION = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type' });
    return true;
  },
});

export function sqlExtensions(tables: SqlTable[], run: () => void): Extension {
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
    THEME,
    TYPE_OVER_SELECTION,
    syntaxHighlighting(COLOURS),
    lineNumbers(),
    history(),
    closeBrackets(),
    autocompletion({ icons: false }),
    sql({ dialect: PostgreSQL, schema: namespace, upperCaseKeywords: true }),
    PostgreSQL.language.data.of({
      autocomplete: ifNotIn(['String', 'LineComment', 'CompositeIdentifier'], completeFromList(unqualified)),
    }),
    keymap.of([
      {
        key: 'Mod-Enter',
        run: () => {
          run();
          return true;
        },
      },
      { key: 'Tab', run: acceptCompletion },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of({ 'aria-label': 'SQL query' }),
  ];
}

const identifierOf = (name: string) =>
  /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
