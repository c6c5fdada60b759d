import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import type { Page } from '../page.ts';
import { STRUCK } from './element-names.ts';
import { tagsOn } from './elements.ts';
import { namesOf } from './names.ts';
import { perPage } from './per-page.ts';

const LONE_CLASS = /^\s*\w*\.([\w-]+)\s*$/;

/** The classes that the page's own style sheets strike through wherever they are. */
const struckClassesOn = perPage((page) => {
  const sheets = tagsOn(page, 'style')
    .map(textContent)
    .filter((sheet) => sheet.includes('line-through'));
  const rules = sheets.flatMap((sheet) => sheet.split('}')).filter((rule) => rule.includes('line-through'));
  const selectors = rules.flatMap((rule) => rule.split('{').at(-2)?.split(',') ?? []);
  return new Set(selectors.flatMap((selector) => LONE_CLASS.exec(selector)?.[1] ?? []));
});

/** Whether an element's tag, name or style strikes its text through. */
export function strikes(element: Element, page: Page): boolean {
  const { style = '', class: classes = '', 'data-a-strike': byAmazon } = element.attribs;
  const struck = struckClassesOn(page);
  return (
    /^(?:del|s)$/.test(element.name) ||
    byAmazon === 'true' ||
    style.includes('line-through') ||
    STRUCK.test(namesOf(element)) ||
    (struck.size > 0 && classes.split(/\s+/).some((name) => struck.has(name)))
  );
}
