import './RecipeEditor.css';
import { Activity, lazy, type ReactNode, Suspense, useState } from 'react';
import { unusedName } from '../../core/file-names.ts';
import { withField } from '../../core/recipe/edit.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { attempt } from '../shared/ask.tsx';
import { FieldList } from './FieldList.tsx';
import { JsonEditor } from './JsonEditor.tsx';
import { PreviewRows } from './PreviewRows.tsx';
import { RecipeSettings } from './RecipeSettings.tsx';
import type { PreviewState } from './use-preview.ts';

const FormulaEditor = lazy(async () => ({ default: (await import('./FormulaEditor.tsx')).FormulaEditor }));

interface Props {
  recipe: Recipe;
  preview: PreviewState;
  onChange(recipe: Recipe): void;
  /** Shown above the recipe's own settings. */
  children?: ReactNode;
}

/** A recipe's settings above the rows that it gives, both before an import and in a repair. */
export function RecipeEditor({ recipe, preview: { shown, error, withFrom }, onChange, children }: Props) {
  const [asJson, setAsJson] = useState(false);
  const { paths = [], fileNames = [] } = shown ?? {};
  const changeFrom = (name: string, from: string) =>
    attempt('The field was not changed', () => withFrom(name, from).then(onChange));
  // By index, so that it stays open when its field is renamed.
  const [opened, setOpened] = useState<{ index: number; count: number }>();
  const entries = Object.entries(recipe.fields);
  const [name, field] = (opened?.count === entries.length && !asJson && entries[opened.index]) || [];
  function openFormula(wanted?: string) {
    const chosen = wanted ?? unusedName('computed', Object.keys(recipe.fields)).replace(' ', '_');
    const next = wanted ? recipe : withField(recipe, chosen, { formula: '', type: 'text' });
    if (!wanted) onChange(next);
    const names = Object.keys(next.fields);
    setOpened({ index: names.indexOf(chosen), count: names.length });
  }
  return (
    <div className="recipe-editor">
      {children}
      {/* It stays mounted, so that half-typed JSON is still there after a look at the form. */}
      <Activity mode={asJson ? 'visible' : 'hidden'}>
        <JsonEditor recipe={recipe} onChange={onChange} />
      </Activity>
      {!asJson && !field && (
        <>
          <RecipeSettings
            recipe={recipe}
            paths={[
              ...paths.map(({ path }) => path),
              ...entries.flatMap(([one, { from }]) => (from ? [] : one)),
            ]}
            fileNames={fileNames}
            onChange={onChange}
          />
          <FieldList
            recipe={recipe}
            paths={paths}
            onChange={onChange}
            onFrom={changeFrom}
            onFormula={openFormula}
          />
        </>
      )}
      {name !== undefined && field?.formula !== undefined ? (
        <Suspense>
          <FormulaEditor
            key={opened?.index}
            {...{ name, field, recipe, shown, error, onChange }}
            onClose={() => setOpened(undefined)}
          />
        </Suspense>
      ) : (
        <>
          {error && (
            <p className="notice error" role="alert">
              {error}
            </p>
          )}
          <PreviewRows shown={shown}>
            <button type="button" className="link push" onClick={() => setAsJson(!asJson)}>
              {asJson ? 'Edit as a form' : 'Edit as JSON'}
            </button>
          </PreviewRows>
        </>
      )}
    </div>
  );
}
