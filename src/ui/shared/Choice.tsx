import './Choice.css';
import { type ReactNode, useId } from 'react';

interface Props<Id extends string> {
  question: string;
  answers: { id: Id; label: string; effect: string }[];
  chosen: Id | undefined;
  onChange(id: Id): void;
  /** The evidence, shown between the question and its answers. */
  children?: ReactNode;
}

/** A question that the data cannot answer, with what each answer would do. */
export function Choice<Id extends string>({ question, answers, chosen, onChange, children }: Props<Id>) {
  const name = useId();
  return (
    <div
      className={`notice choice${chosen === undefined ? '' : ' good'}`}
      role="radiogroup"
      aria-labelledby={name}
    >
      <strong id={name}>{question}</strong>
      {children}
      <div className="answers">
        {answers.map(({ id, label, effect }, index) => (
          <div key={id}>
            <label>
              <input
                type="radio"
                name={name}
                aria-describedby={`${name}-${index}`}
                checked={id === chosen}
                onChange={() => onChange(id)}
              />{' '}
              {label}
            </label>
            <span id={`${name}-${index}`}>{effect}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
