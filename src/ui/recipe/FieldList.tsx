import { Settings2, X } from 'lucide-react';
import { useState } from 'react';
import { unusedName } from '../../core/file-names.ts';
import type { Preview } from '../../core/intake.ts';
import { amended, withField, withKeyPart, withoutField } from '../../core/recipe/edit.ts';
import { FIELD_TYPES, RESERVED_COLUMNS } from '../../core/recipe/field-types.ts';
import type { Field, Recipe } from '../../core/recipe/schema.ts';
import { Select } from '../shared/Select.tsx';
import { FieldName } from './FieldName.tsx';
import { FieldOptions, retyped } from './FieldOptions.tsx';
import { PathSelect, TextSetting } from './inputs.tsx';

interface Props {
  recipe: Recipe;
  paths: Preview['paths'];
  onChange(recipe: Recipe): void;
  onFrom(name: string, from: string): void;
  /** Opens a field's formula, or with no name a new one. */
  onFormula(name?: string): void;
}

export function FieldList(props: Props) {
  const { recipe, paths, onChange } = props;
  function add(from: string) {
    const name = unusedName(from.replaceAll('.', '_'), [...Object.keys(recipe.fields), ...RESERVED_COLUMNS]);
    onChange(withField(recipe, name.replaceAll(' ', '_'), { from, type: 'text' }));
  }
  return (
    <div className="field-list">
      <div className="field headings" aria-hidden>
        <span>Field</span>
        <span>From</span>
        <span>Example</span>
        <span>Type</span>
        <span>Currency</span>
        <span title="Together with the source, the key fields say which item a record is about">Key</span>
        <span title="A change in a tracked field is a row of history. Other fields keep only their latest value.">
          Tracked
        </span>
      </div>
      {Object.entries(recipe.fields).map(([name, field], index) => (
        // Keyed by index, so that a row keeps its focus when its field is renamed.
        <FieldRow key={index} name={name} field={field} {...props} />
      ))}
      <div className="row">
        <Select
          bare
          label="Add a field"
          none="Add a field…"
          value={undefined}
          options={paths.map(({ path }) => path)}
          onChange={(from) => from && add(from)}
        />
        <button type="button" className="button" onClick={() => props.onFormula()}>
          Add a computed field
        </button>
      </div>
    </div>
  );
}

function FieldRow({
  name,
  field,
  recipe,
  paths,
  onChange,
  onFrom,
  onFormula,
}: Props & { name: string; field: Field }) {
  const [expanded, setExpanded] = useState(false);
  const change = (changes: Partial<Field>) => onChange(withField(recipe, name, amended(field, changes)));
  const pathNames = paths.map(({ path }) => path);
  const example = paths.find(({ path }) => [field.from].flat().includes(path))?.example;

  return (
    <fieldset className="field" aria-label={`Field ${name}`}>
      <FieldName bare name={name} recipe={recipe} onChange={onChange} />
      {field.formula === undefined ? (
        <>
          <PathSelect
            bare
            label="From"
            value={field.from}
            paths={pathNames}
            onChange={(from) => from && onFrom(name, from)}
          />
          <span className="example" title={example}>
            {example}
          </span>
        </>
      ) : (
        <button
          type="button"
          className="button formula-button"
          title="Edit the formula"
          onClick={() => onFormula(name)}
        >
          <code>= {field.formula}</code>
        </button>
      )}
      <Select
        bare
        label="Type"
        value={field.type}
        options={FIELD_TYPES}
        onChange={(type) => type && onChange(withField(recipe, name, retyped(field, type)))}
      />
      {field.type === 'money' ? (
        <TextSetting
          bare
          label="Currency"
          placeholder="Unknown"
          value={field.currency}
          onChange={(code) => change({ currency: code?.toUpperCase() })}
        />
      ) : (
        <span />
      )}
      <input
        type="checkbox"
        aria-label="Key"
        checked={recipe.key.includes(name)}
        onChange={({ target }) => onChange(withKeyPart(recipe, name, target.checked))}
      />
      <input
        type="checkbox"
        aria-label="Tracked"
        checked={field.track !== false}
        onChange={({ target }) => change({ track: target.checked ? undefined : false })}
      />
      <button
        type="button"
        className="button quiet"
        aria-label="More options"
        title="More options"
        aria-expanded={expanded}
        onClick={() => setExpanded(!expanded)}
      >
        <Settings2 />
      </button>
      <button
        type="button"
        className="button quiet"
        aria-label="Remove"
        title="Remove"
        onClick={() => onChange(withoutField(recipe, name))}
      >
        <X />
      </button>
      {expanded && <FieldOptions field={field} paths={pathNames} onChange={change} />}
    </fieldset>
  );
}
