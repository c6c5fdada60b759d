import { type Answer, answer } from '../../core/recipe/answer.ts';
import type { Caution, Question } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { Choice } from '../shared/Choice.tsx';

export function Cautions({ cautions }: { cautions: Caution[] }) {
  return cautions.map(({ message, examples }) => (
    <div key={message} className="notice">
      {message}
      {examples.length > 0 && (
        <ul>
          {[...new Set(examples)].map((example) => (
            <li key={example}>{example}</li>
          ))}
        </ul>
      )}
    </div>
  ));
}

const ANSWERS: Record<Question['setting'], [Answer, string][]> = {
  decimal: [
    ['.', 'Decimal point, as in 1,234.56'],
    [',', 'Decimal comma, as in 1.234,56'],
  ],
  dateOrder: [
    ['dmy', 'Day first'],
    ['mdy', 'Month first'],
  ],
};

interface Props {
  questions: Question[];
  recipe: Recipe;
  onChange(recipe: Recipe): void;
}

export function Questions({ questions, recipe, onChange }: Props) {
  return questions.map((question) => (
    <Choice
      key={`${question.field} ${question.setting}`}
      question={`How is "${question.example}" written${question.field === null ? '' : ` in ${question.field}`}?`}
      value={undefined}
      options={ANSWERS[question.setting]}
      onChange={(value) => onChange(answer(recipe, question, value))}
    />
  ));
}
