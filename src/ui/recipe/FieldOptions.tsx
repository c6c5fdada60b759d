import { amended } from '../../core/recipe/edit.ts';
import type { FieldType } from '../../core/recipe/field-types.ts';
import type { Field } from '../../core/recipe/schema.ts';
import { Select } from '../shared/Select.tsx';
import { DATE_ORDERS, PathSelect, TextSetting } from './inputs.tsx';

const DECIMALS = [
  ['.', '1,234.56'],
  [',', '1.234,56'],
] as const;

/** The field as another type, without the settings that belonged to the old one. */
export function retyped({ from, formula, track, required, decimal }: Field, type: FieldType): Field {
  return amended<Field>(
    { type },
    { from, formula, track, required, decimal: isNumeric(type) || !from ? decimal : undefined },
  );
}

const isNumeric = (type: FieldType) => type === 'money' || type === 'number';

interface Props {
  field: Field;
  paths: string[];
  onChange(changes: Partial<Field>): void;
}

export function FieldOptions({ field, paths, onChange }: Props) {
  const { type } = field;
  const flag = (setting: 'required' | 'invert' | 'canonical', label: string) => (
    <label>
      <input
        type="checkbox"
        checked={field[setting] ?? false}
        onChange={({ target }) => onChange({ [setting]: target.checked || undefined })}
      />{' '}
      {label}
    </label>
  );
  const bound = (setting: 'min' | 'max', label: string) => (
    <TextSetting
      type="number"
      label={label}
      value={field[setting]}
      onChange={(text) => onChange({ [setting]: text && Number(text) })}
    />
  );
  return (
    <div className="settings">
      {(isNumeric(type) || !field.from) && (
        <Select
          label="Written like"
          none="Automatic"
          value={field.decimal}
          options={DECIMALS}
          onChange={(decimal) => onChange({ decimal })}
        />
      )}
      {type === 'money' && field.from && (
        <>
          <PathSelect
            label="Currency field"
            none="None"
            value={field.currencyFrom}
            paths={paths}
            onChange={(currencyFrom) => onChange({ currencyFrom })}
          />
          <PathSelect
            label="Cents field"
            none="None"
            value={field.centsFrom}
            paths={paths}
            onChange={(centsFrom) => onChange({ centsFrom })}
          />
          <TextSetting
            type="number"
            label="Decimals left out"
            placeholder="2 for cents"
            value={field.scale}
            onChange={(text) => onChange({ scale: Number(text) || undefined })}
          />
        </>
      )}
      {type === 'money' && bound('min', 'Suspect below')}
      {type === 'money' && bound('max', 'Suspect above')}
      {type === 'time' && (
        <Select
          label="Date order"
          none="As the recipe"
          value={field.dateOrder}
          options={DATE_ORDERS}
          onChange={(dateOrder) => onChange({ dateOrder })}
        />
      )}
      {(type === 'stock' || type === 'boolean') && flag('invert', 'Means the opposite')}
      {type === 'url' && flag('canonical', 'One address per product')}
      {flag('required', 'Required')}
    </div>
  );
}
