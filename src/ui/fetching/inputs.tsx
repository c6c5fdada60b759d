import type { InputHTMLAttributes, ReactNode } from 'react';

type Attributes = Omit<InputHTMLAttributes<HTMLInputElement>, 'value' | 'onChange'>;

interface Props<Value> extends Attributes {
  label: string;
  value: Value | undefined;
  onChange(value: Value): void;
}

export function TextInput({ label, value = '', onChange, ...attributes }: Props<string>) {
  return (
    <label className="labelled">
      {label}
      <input
        {...attributes}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

/** It keeps its own text, so that "0." can be typed on the way to "0.5". */
export function NumberInput({ label, value, onChange, ...attributes }: Props<number>) {
  return (
    <label className="labelled">
      {label}
      <input
        required
        min={0}
        step="any"
        {...attributes}
        type="number"
        defaultValue={value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    </label>
  );
}

export function Check({
  value,
  onChange,
  children,
}: {
  value: boolean;
  onChange(value: boolean): void;
  children: ReactNode;
}) {
  return (
    <label>
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} /> {children}
    </label>
  );
}
