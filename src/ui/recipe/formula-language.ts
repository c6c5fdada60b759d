import type { Completion, CompletionContext } from '@codemirror/autocomplete';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { FUNCTION_NAMES } from '../../core/formula/compile.ts';
import { inFormula } from '../../core/formula/names.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { completeLookup } from '../lookups/complete-lookup.ts';

const NAME = /[\p{L}\p{M}\p{N}_$]*/u;
const CLOSED_QUOTES = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`/g;

const FUNCTIONS = FUNCTION_NAMES.map(
  (label): Completion => ({ label, apply: `${label}(`, detail: 'function' }),
);

export function formulaLanguage(fieldsOf: () => Recipe['fields']): Extension {
  function autocomplete(context: CompletionContext) {
    const word = context.matchBefore(NAME);
    const isInQuotes = /['"`]/.test(context.state.sliceDoc(0, context.pos).replace(CLOSED_QUOTES, ''));
    if (!word || isInQuotes || /^\d/.test(word.text) || (word.text === '' && !context.explicit)) return null;
    const fields = Object.entries(fieldsOf()).map(
      ([label, { type }]): Completion => ({ label, apply: inFormula(label), detail: type, boost: 50 }),
    );
    return { from: word.from, options: [...fields, ...FUNCTIONS] };
  }
  return [
    EditorState.languageData.of(() => [{ autocomplete }, { autocomplete: completeLookup }]),
    EditorView.lineWrapping,
    placeholder('Such as price / area'),
    keymap.of([{ key: 'Enter', run: () => true }]),
  ];
}
