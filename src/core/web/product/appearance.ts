import type { Element } from 'domhandler';
import type { Page } from '../page.ts';
import { HIDDEN, SHOWN_AT_SOME_SIZE, STRUCK } from './element-names.ts';
import { namesOf } from './names.ts';
import { isStyled } from './style-sheets.ts';

/** Whether an element's tag, name or style strikes its text through. */
export function strikes(element: Element, page: Page): boolean {
  return (
    /^(?:del|s)$/.test(element.name) ||
    element.attribs['data-a-strike'] === 'true' ||
    STRUCK.test(namesOf(element)) ||
    isStyled(element, 'text-decoration', page)
  );
}

/** Whether an element's class or style hides it. A script may yet show it. */
export function hides(element: Element, page: Page): boolean {
  const classes = element.attribs.class ?? '';
  if (SHOWN_AT_SOME_SIZE.test(classes)) return false;
  return HIDDEN.test(classes) || isStyled(element, 'display', page) || isStyled(element, 'visibility', page);
}
