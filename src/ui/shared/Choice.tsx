import { useId } from 'react';

interface Props<Value> {
  question: string;
  value: Value | undefined;
  options: [value: Value, label: string][];
  onChange(value: Value): void;
}

/** A question that the data cannot answer. */
export function Choice<Value>({ question, value, options, onChange }: Props<Value>) {
  const id = useId();
  return (
    <div className="notice row" role="radiogroup" aria-labelledby={id}>
      <strong id={id}>{question}</strong>
      {options.map(([option, label]) => (
        <label key={label}>
          <input type="radio" name={id} checked={option === value} onChange={() => onChange(option)} />{' '}
          {label}
        </label>
      ))}
    </div>
  );
}
