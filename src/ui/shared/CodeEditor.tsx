import { acceptCompletion, autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
  '.cm-content': { caretColor: 'var(--text)', padding: '8px 0' },
  '.cm-gutters': { background: 'none', border: 'none', color: 'var(--muted)' },
  '.cm-tooltip': { background: 'var(--surface)', border: '1px solid var(--line)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--on-accent)' },
});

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

const BASICS = [
  THEME,
  TYPE_OVER_SELECTION,
  history(),
  closeBrackets(),
  autocompletion({ icons: false }),
  keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
];

export interface CodeEditorHandle {
  replaceText(text: string): void;
  focus(): void;
}

interface Props {
  ref?: Ref<CodeEditorHandle>;
  label: string;
  className: string;
  /** What it starts with. React's copy lags behind quick typing, so it is never written back. */
  text: string;
  /** The editor starts afresh when this changes. */
  language: Extension;
  onChange(text: string): void;
}

export function CodeEditor({ ref, label, className, text, language, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const currentText = useEffectEvent(() => text);
  const changed = useEffectEvent(onChange);

  useEffect(() => {
    if (!host.current) return;
    // Only in a shadow root does CodeMirror add its styles in a way that the Content-Security-Policy allows.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const view = new EditorView({
      root,
      parent: root,
      doc: currentText(),
      extensions: [
        language,
        BASICS,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [language, label]);

  useImperativeHandle(ref, () => ({
    replaceText(insert) {
      editor.current?.dispatch({ changes: { from: 0, to: editor.current.state.doc.length, insert } });
    },
    focus: () => editor.current?.focus(),
  }));

  return <div ref={host} className={className} />;
}
