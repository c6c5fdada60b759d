import { useEffect, useRef, useState } from 'react';
import { useOutletContext } from 'react-router';
import { compile } from '../../core/formula/compile.ts';
import { FormulaFault } from '../../core/formula/errors.ts';
import { likelyTypeOf } from '../../core/formula/likely-type.ts';
import type { Preview } from '../../core/intake.ts';
import type { LookupTable } from '../../core/lookups/table.ts';
import { withField, withoutField } from '../../core/recipe/edit.ts';
import { FIELD_TYPES, type FieldType } from '../../core/recipe/field-types.ts';
import { computedFieldsOf } from '../../core/recipe/formulas.ts';
import type { Field, Recipe } from '../../core/recipe/schema.ts';
import type { CollectionView } from '../../core/views.ts';
import { CodeEditor, type CodeEditorHandle } from '../shared/CodeEditor.tsx';
import { Select } from '../shared/Select.tsx';
import { useLatest } from '../shared/use-latest.ts';
import { FieldName } from './FieldName.tsx';
import { retyped } from './FieldOptions.tsx';
import { FormulaHelp } from './FormulaHelp.tsx';
import { formulaLanguage } from './formula-language.ts';
import { PreviewRows } from './PreviewRows.tsx';

interface Props {
  name: string;
  field: Field;
  recipe: Recipe;
  shown: Preview | undefined;
  /** What is wrong with the recipe, which may be something other than this formula. */
  error: string | undefined;
  onChange(recipe: Recipe): void;
  onClose(): void;
}

/** Each keystroke changes the recipe, so the rows below are those that saving it would give. */
export function FormulaEditor({ name, field, recipe, shown, error, onChange, onClose }: Props) {
  const { formula = '' } = field;
  const editor = useRef<CodeEditorHandle>(null);
  const otherFields = useLatest(withoutField(recipe, name).fields);
  const [language] = useState(() => formulaLanguage(otherFields));
  const [guessesType, setGuessesType] = useState(formula === '');
  useEffect(() => editor.current?.focus(), []);

  // An import's preview is outside any collection's screens.
  const lookups = useOutletContext<CollectionView | null>()?.lookups;
  const computed = computedFieldsOf(recipe, lookups).find((one) => one.name === name);
  const { fault, uses = [] } = computed ?? {};
  const names = Object.keys(recipe.fields);
  const context = uses.flatMap((index) => names[index] ?? []);
  const change = (changed: Field) => onChange(withField(recipe, name, changed));

  return (
    <fieldset
      className="formula-editor stack"
      aria-label="Computed field"
      // Escape closes the list of completions, and not the dialog around this.
      onKeyDown={(event) => event.defaultPrevented && event.stopPropagation()}
    >
      <div className="settings">
        <FieldName name={name} recipe={recipe} onChange={onChange} />
        <Select
          label="Type"
          value={field.type}
          options={FIELD_TYPES}
          onChange={(type) => {
            setGuessesType(false);
            if (type) change(retyped(field, type));
          }}
        />
      </div>
      <CodeEditor
        ref={editor}
        label="Formula"
        className="formula"
        text={formula}
        language={language}
        onChange={(text) => {
          const type = (guessesType && typeOf(text, recipe, lookups)) || field.type;
          change({ ...(type === field.type ? field : retyped(field, type)), formula: text });
        }}
      />
      {fault && formula.trim() !== '' && (
        <p className="notice error" role="alert">
          <code>
            {formula.slice(0, fault.at)}
            <mark>{formula[fault.at] ?? ' '}</mark>
            {formula.slice(fault.at + 1)}
          </code>
          <span>{`A${fault.message.slice(1)}.`}</span>
        </p>
      )}
      {!fault && error && (
        <p className="notice error" role="alert">
          {error}
        </p>
      )}
      <PreviewRows shown={shown} only={fault ? names.filter((one) => one !== name) : [...context, name]}>
        <button
          type="button"
          className="button push"
          onClick={() => {
            if (formula.trim() === '') onChange(withoutField(recipe, name));
            onClose();
          }}
        >
          Done
        </button>
      </PreviewRows>
      <FormulaHelp />
    </fieldset>
  );
}

function typeOf(formula: string, recipe: Recipe, lookups?: LookupTable[]): FieldType | undefined {
  const fields = Object.entries(recipe.fields).map(([name, { type }]) => ({ name, type }));
  try {
    return likelyTypeOf(compile(formula, fields, {}, lookups), fields);
  } catch (fault) {
    if (fault instanceof FormulaFault) return undefined;
    throw fault;
  }
}
