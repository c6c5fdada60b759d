interface Props<Value extends string> {
  label: string;
  /** Hides the label from sight, where the surroundings say the same. */
  bare?: boolean;
  value: Value | undefined;
  options: readonly (Value | readonly [value: Value, label: string])[];
  /** The label of an option that stands for no value. */
  none?: string;
  onChange(value: Value | undefined): void;
}

export function Select<Value extends string>({ label, bare, value, options, none, onChange }: Props<Value>) {
  const pairs = options.map((option) => (typeof option === 'string' ? ([option, option] as const) : option));
  if (value !== undefined && !pairs.some(([known]) => known === value)) pairs.push([value, value]);
  const select = (
    <select
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) => onChange(pairs.find(([known]) => known === target.value)?.[0])}
    >
      {none !== undefined && <option value="">{none}</option>}
      {pairs.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
  if (bare) return select;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the select above.
    <label className="labelled">
      {label}
      {select}
    </label>
  );
}
