import { useState } from 'react';
import type { StoredRecipe } from '../../core/journal/collection.ts';
import { type LookupUse, lookupField, namesCategory, proposeUse } from '../../core/lookups/fields.ts';
import { plainNameOf } from '../../core/lookups/names.ts';
import type { StoredLookup } from '../../core/lookups/schema.ts';
import { withField } from '../../core/recipe/edit.ts';
import { RESERVED_COLUMNS } from '../../core/recipe/field-types.ts';
import { drafts, setDraft } from '../recipe/drafts.ts';
import { Choice } from '../shared/Choice.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { Select } from '../shared/Select.tsx';

interface Props {
  lookup: StoredLookup;
  recipes: StoredRecipe[];
  /** With the id of the recipe to open. */
  reply(recipeId?: string): void;
}

/** Writes a lookup's formula into the unsaved version of each recipe that has the field to match. */
export function UseInField({ lookup, recipes, reply }: Props) {
  const current = recipes.map(({ id, recipe }) => ({ id, recipe: drafts.get().get(id) ?? recipe }));
  const fields = [...new Set(current.flatMap(({ recipe }) => Object.keys(recipe.fields)))];
  const [use, setUse] = useState(() => proposeUse(lookup, fields));
  const [typed, setTyped] = useState<string>();
  const change = (changes: Partial<LookupUse>) => setUse({ ...use, ...changes });

  const plain = namesCategory(use.column) ? 'category' : plainNameOf(use.column) || lookup.name;
  const isTaken = (wanted: string) => fields.includes(wanted) || RESERVED_COLUMNS.includes(wanted);
  const name = (typed ?? (isTaken(plain) ? `my_${plain}` : plain)).trim();
  const field = lookupField(lookup, use);
  const changed = current.filter(({ recipe }) => Object.hasOwn(recipe.fields, use.field));
  const columns = lookup.columns.map((column) => column.name);

  function open() {
    for (const { id, recipe } of changed) setDraft(id, withField(recipe, name, field));
    reply(changed[0]?.id);
  }

  return (
    <Dialog
      title={`Use ${lookup.name} in a field`}
      size="medium"
      onCancel={() => reply()}
      onSubmit={open}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary" disabled={name === '' || name === use.field}>
            Open the recipe
          </button>
        </>
      }
    >
      <div className="lookup-settings">
        <Select
          label="Match each item's"
          value={use.field}
          options={fields}
          onChange={(field) => field && change({ field })}
        />
        <Select
          label="Against the column"
          value={use.keyColumn}
          options={columns}
          onChange={(keyColumn) => keyColumn && change({ keyColumn })}
        />
        <Select
          label="And take"
          value={use.column}
          options={columns}
          onChange={(column) => column && change({ column })}
        />
        <label className="labelled">
          Into the field
          <input value={typed ?? name} onChange={(event) => setTyped(event.target.value)} />
        </label>
      </div>
      <Choice
        question="When do they match?"
        answers={[
          {
            id: 'exact',
            label: 'Exactly',
            effect: `The ${use.field} is the row's ${use.keyColumn}, in any letter case.`,
          },
          {
            id: 'keyword',
            label: 'By keyword',
            effect: `The ${use.field} has the row's ${use.keyColumn} among its words. The longest keyword wins.`,
          },
        ]}
        chosen={use.matching}
        onChange={(matching) => change({ matching })}
      />
      {fields.includes(name) ? (
        <p className="notice">There is a field named {name} already. The lookup takes its place.</p>
      ) : (
        name !== 'category' &&
        plain === 'category' && (
          <p className="muted">Name it category, and the overview can be filtered by it.</p>
        )
      )}
      <p className="muted">
        The formula is <code className="lookup-formula">{field.formula}</code>. Nothing changes until you save{' '}
        {changed.length > 1 ? `each of the ${changed.length} recipes that have ${use.field}` : 'the recipe'}.
      </p>
    </Dialog>
  );
}
