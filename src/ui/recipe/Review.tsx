import { answer, spellingQuestion } from '../../core/recipe/answer.ts';
import type { Caution, OpenSpelling } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { Choice } from '../shared/Choice.tsx';

export function Cautions({ cautions }: { cautions: Pick<Caution, 'message' | 'examples'>[] }) {
  return [...new Map(cautions.map(({ message, examples }) => [message, examples]))].map(
    ([message, examples]) => (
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
    ),
  );
}

interface Props {
  spellings: OpenSpelling[];
  recipe: Recipe;
  onChange(recipe: Recipe): void;
}

export function OpenSpellings({ spellings, recipe, onChange }: Props) {
  return spellings.map((open) => {
    const { text, answers } = spellingQuestion(open);
    return (
      <Choice
        key={text}
        question={text}
        answers={answers}
        chosen={undefined}
        onChange={(value) => onChange(answer(recipe, open, value))}
      />
    );
  });
}
