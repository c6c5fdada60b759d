import { EditorView } from '@codemirror/view';
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';
import type { SqlTable } from '../../core/sql/schema.ts';
import { sqlExtensions } from './editor-setup.ts';

export interface SqlEditorHandle {
  replaceText(text: string): void;
}

interface Props {
  ref: Ref<SqlEditorHandle>;
  /** What it starts with. React's copy lags behind quick typing, so it is never written back. */
  text: string;
  tables: SqlTable[];
  onChange(text: string): void;
  onRun(text: string): void;
}

export function SqlEditor({ ref, text, tables, onChange, onRun }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const currentText = useEffectEvent(() => text);
  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(onRun);

  useEffect(() => {
    if (!host.current) return;
    // Only in a shadow root does CodeMirror add its styles in a way that the Content-Security-Policy allows.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const view: EditorView = new EditorView({
      root,
      parent: root,
      doc: currentText(),
      extensions: [
        sqlExtensions(tables, () => run(view.state.doc.toString())),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [tables]);

  useImperativeHandle(ref, () => ({
    replaceText(insert) {
      editor.current?.dispatch({ changes: { from: 0, to: editor.current.state.doc.length, insert } });
    },
  }));

  return <div ref={host} className="sql-editor" />;
}
