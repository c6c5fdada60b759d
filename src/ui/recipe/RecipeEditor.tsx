import './RecipeEditor.css';
import { useState } from 'react';
import type { Recipe } from '../../core/recipe/schema.ts';
import { FieldList } from './FieldList.tsx';
import { JsonEditor } from './JsonEditor.tsx';
import { PreviewRows } from './PreviewRows.tsx';
import { RecipeSettings } from './RecipeSettings.tsx';
import { Cautions, Questions } from './Review.tsx';
import type { PreviewState } from './use-preview.ts';

interface Props {
  recipe: Recipe;
  preview: PreviewState;
  onChange(recipe: Recipe): void;
}

/** A recipe over the rows that it gives, both before an import and when repairing one. */
export function RecipeEditor({ recipe, preview: { shown, error }, onChange }: Props) {
  const [asJson, setAsJson] = useState(false);
  const paths = shown?.paths ?? [];
  return (
    <div className="recipe-editor">
      <Questions questions={shown?.questions ?? []} recipe={recipe} onChange={onChange} />
      <Cautions cautions={shown?.cautions ?? []} />
      {asJson ? (
        <JsonEditor recipe={recipe} onChange={onChange} />
      ) : (
        <>
          <RecipeSettings recipe={recipe} paths={paths.map(({ path }) => path)} onChange={onChange} />
          <FieldList recipe={recipe} paths={paths} onChange={onChange} />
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
