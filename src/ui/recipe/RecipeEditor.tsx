import './RecipeEditor.css';
import { Activity, type ReactNode, useState } from 'react';
import type { Recipe } from '../../core/recipe/schema.ts';
import { attempt } from '../shared/ask.tsx';
import { FieldList } from './FieldList.tsx';
import { JsonEditor } from './JsonEditor.tsx';
import { PreviewRows } from './PreviewRows.tsx';
import { RecipeSettings } from './RecipeSettings.tsx';
import type { PreviewState } from './use-preview.ts';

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
  return (
    <div className="recipe-editor">
      {children}
      {/* It stays mounted, so that half-typed JSON is still there after a look at the form. */}
      <Activity mode={asJson ? 'visible' : 'hidden'}>
        <JsonEditor recipe={recipe} onChange={onChange} />
      </Activity>
      {!asJson && (
        <>
          <RecipeSettings
            recipe={recipe}
            paths={paths.map(({ path }) => path)}
            fileNames={fileNames}
            onChange={onChange}
          />
          <FieldList recipe={recipe} paths={paths} onChange={onChange} onFrom={changeFrom} />
        </>
      )}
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
    </div>
  );
}
