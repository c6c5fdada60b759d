import { useState } from 'react';
import { Select } from '../shared/Select.tsx';

interface TextProps {
  label: string;
  bare?: boolean;
  value: string | number | undefined;
  placeholder?: string;
  /** Asks for as much width as its value or placeholder takes. */
  fitted?: boolean;
  list?: string;
  type?: 'number';
  onChange(value: string | undefined): void;
}

/** Reports its text when the user has finished it, so that half a word is never previewed. */
export function TextSetting({ label, bare, fitted, value, onChange, ...attributes }: TextProps) {
  const [typed, setTyped] = useState<string>();
  const finish = () => {
    setTyped(undefined);
    if (typed !== undefined && typed.trim() !== String(value ?? '')) onChange(typed.trim() || undefined);
  };
  const input = (
    <input
      {...attributes}
      aria-label={label}
      size={
        fitted ? Math.max(...[value, attributes.placeholder].map((text) => String(text).length)) : undefined
      }
      step="any"
      spellCheck={false}
      value={typed ?? value ?? ''}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={finish}
      onKeyDown={({ key }) => key === 'Enter' && finish()}
    />
  );
  if (bare) return input;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the input above.
    <label className="labelled">
      {label}
      {input}
    </label>
  );
}

interface PathProps {
  label: string;
  bare?: boolean;
  value: string | string[] | undefined;
  paths: string[];
  none?: string;
  onChange(path: string | undefined): void;
}

export function PathSelect({ value, paths, ...props }: PathProps) {
  return <Select {...props} value={Array.isArray(value) ? value.join(' or ') : value} options={paths} />;
}

export const DATE_ORDERS = [
  ['dmy', 'Day first'],
  ['mdy', 'Month first'],
  ['ymd', 'Year first'],
] as const;
