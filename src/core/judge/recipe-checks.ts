/** The doubts that are about a recipe, and so about all of its files. */

import type { RecipeDoubt } from '../propose/doubt.ts';
import { keyDoubt } from '../propose/key-doubt.ts';
import { withNotation } from '../propose/locale.ts';
import { openSpellings } from '../propose/notation.ts';
import { priceDoubt } from '../propose/price-doubt.ts';
import { answer, describeSpelling, spellingQuestion } from '../recipe/answer.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Asker } from './asker.ts';
import type { Candidate, Group } from './candidate.ts';
import { ACCEPT } from './question.ts';

export function checkSpellings(group: Group, files: Candidate[], samples: Sample[], asker: Asker): void {
  group.recipe = withNotation(group.recipe, samples);
  for (const open of openSpellings(group.recipe, samples)) {
    const { text, answers } = spellingQuestion(open);
    const reply = asker.ask(files, {
      kind: open.setting,
      about: open.field ?? '',
      text,
      refusal: describeSpelling(open),
      examples: [],
      answers: answers.map((one) => ({ ...one, option: { [open.setting]: one.id } })),
      isAskedEachTime: true,
    });
    const chosen = answers.find(({ id }) => id === reply?.answer);
    if (chosen) group.recipe = answer(group.recipe, open, chosen.id);
  }
}

export function checkPrice(group: Group, files: Candidate[], samples: Sample[], asker: Asker): void {
  const from = [group.recipe.fields.price?.from].flat().join(' or ');
  ask(
    group,
    files,
    asker,
    'price',
    priceDoubt(group.recipe, samples),
    from,
    (column) => `The price is in ${column}`,
  );
}

export function checkKey(group: Group, files: Candidate[], samples: Sample[], asker: Asker): void {
  const key = group.recipe.key.join(',');
  const label = (fields: string) => `Tell items apart by ${fields.replaceAll(',', ' and ')}`;
  ask(group, files, asker, 'key', keyDoubt(group.recipe, samples), key, label);
}

function ask(
  group: Group,
  files: Candidate[],
  asker: Asker,
  kind: 'price' | 'key',
  doubt: RecipeDoubt | undefined,
  present: string,
  labelOf: (choice: string) => string,
): void {
  if (!doubt) return;
  const { reason, examples, alternatives, keptEffect } = doubt;
  const reply = asker.ask(files, {
    kind,
    text: reason,
    examples,
    answers: [
      ...alternatives.map(({ choice, effect }) => ({
        id: `use:${choice}`,
        label: labelOf(choice),
        effect,
        option: { [kind]: choice },
      })),
      { id: ACCEPT, label: labelOf(present), effect: keptEffect, option: { accept: true } },
    ],
  });
  group.recipe = alternatives.find(({ choice }) => `use:${choice}` === reply?.answer)?.recipe ?? group.recipe;
}
