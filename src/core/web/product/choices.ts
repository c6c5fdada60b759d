import { type Element, isTag } from 'domhandler';
import { existsOne } from 'domutils';
import type { Page } from '../page.ts';
import { holdersOf, isPicture, lineageOf } from './elements.ts';
import { lengthOf, textOf } from './page-text.ts';
import { perPage } from './per-page.ts';
import { pricesOn } from './prices.ts';

/** Of a format, a size or an extra that the buyer may pick. */
export type Choice = 'chosen' | 'not chosen';

const PICKED = /(?:^|\s|(?<!not?|[ui]n)[-_])(?:selected|active|checked)(?:\s|$)/;
const MAX_SWATCH_LENGTH = 80;

const isControl = ({ name, attribs }: Element) =>
  name === 'button' || /^(?:radio|button)$/.test(attribs.role ?? '');

const choicesOn = perPage((page) => {
  const inputs = page
    .select('input')
    .filter(({ attribs }) => /^(?:radio|checkbox)$/.test(attribs.type ?? ''));
  const decided = new Set(inputs.flatMap(({ attribs }) => ('checked' in attribs ? [attribs.name] : [])));
  const labels = new Map(page.select('label[for]').map((label) => [label.attribs.for, label]));
  const choices = new Map<Element, Choice>();
  for (const input of inputs) {
    const { id, name, type } = input.attribs;
    const label = labels.get(id) ?? lineageOf(input, 3).find((one) => one.name === 'label');
    // A checkbox adds something to the product, even when it is ticked.
    if (label && type === 'checkbox') choices.set(label, 'not chosen');
    else if (label && decided.has(name))
      choices.set(label, 'checked' in input.attribs ? 'chosen' : 'not chosen');
  }
  for (const option of page.select('option[selected]')) {
    const list = option.parent && isTag(option.parent) ? option.parent.attribs : {};
    if (/size|variant|format|option|weight|^id\b/i.test(`${list.name} ${list.id}`))
      choices.set(option, 'chosen');
  }
  for (const element of page.elements) {
    const { attribs, parent } = element;
    if (
      (attribs['aria-checked'] ?? attribs['aria-pressed']) !== 'true' ||
      !isControl(element) ||
      choices.has(element)
    )
      continue;
    for (const sibling of parent?.children.filter(isTag) ?? [])
      if (sibling.name === element.name && isControl(sibling)) choices.set(sibling, 'not chosen');
    choices.set(element, 'chosen');
  }
  for (const [element, choice] of swatchesOn(page)) if (!choices.has(element)) choices.set(element, choice);
  return choices;
});

/** A row of formats or sizes, each with its price, of which a class marks one. A carousel's slides have pictures. */
function swatchesOn(page: Page): [Element, Choice][] {
  const text = textOf(page);
  const priced = holdersOf(pricesOn(page).map(({ element }) => element));
  const isPicked = ({ attribs }: Element) => PICKED.test(attribs.class ?? '');
  // The first class says what an element is, and later ones what state it is in.
  const kindOf = ({ attribs }: Element) =>
    (attribs.class ?? '')
      .trim()
      .split(/\s+/)[0]
      ?.replace(/(?:^|[-_]+)(?:is-|un|in|not-)?(?:selected|active|checked)$/, '');
  const rows = new Set([...priced].filter(isPicked).map(({ parent }) => parent));
  return [...rows].flatMap((parent) => {
    const row = parent?.children.filter(isTag).filter((one) => priced.has(one)) ?? [];
    const isSwatch = (one: Element) =>
      one.name === row[0]?.name &&
      kindOf(one) === kindOf(row[0]) &&
      lengthOf(text.spanOf(one)) <= MAX_SWATCH_LENGTH &&
      !existsOne(isPicture, one.children);
    if (row.length < 2 || row.filter(isPicked).length > 1 || !row.every(isSwatch)) return [];
    return row.map((one): [Element, Choice] => [one, isPicked(one) ? 'chosen' : 'not chosen']);
  });
}

/** Whether an element is in the label of a form's control that is picked, or of one that is not. */
export const choiceOf = (element: Element, page: Page): Choice | undefined =>
  lineageOf(element, 6)
    .map((one) => choicesOn(page).get(one))
    .find(Boolean);
