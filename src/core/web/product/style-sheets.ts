/** What a page's own `<style>` elements do to its text, on a desktop's screen. */
import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import type { Page } from '../page.ts';
import { lineageOf } from './elements.ts';
import { fitsScreen } from './media-query.ts';
import { perPage } from './per-page.ts';

type Property = 'display' | 'visibility' | 'text-decoration';

/** A tag, classes and an id that one element must have. */
interface Compound {
  marks: string[];
  /** It is the parent of the one that follows it in the selector. */
  isParent: boolean;
}

interface Rule {
  selector: string;
  /** It hides or strikes, where another rule may undo that. */
  isSet: boolean;
  isImportant: boolean;
  /** From the element outwards. Few rules are ever tried, so a selector is read only then. */
  compounds?: Compound[];
  order: number;
}

const DECLARATION = /(?:^|[;\s])(display|visibility|text-decoration)(?:-line)?\s?:([^;]*)/g;
const SET = { display: /none/, visibility: /hidden/, 'text-decoration': /line-through/ };
const MENTION = /display|visibility|text-decoration/;
const MARK = /[.#]?[\w-]+/g;
const PLAIN_SELECTOR = /^[\w\s.#>-]+$/;
/** Frameworks tie each rule to its component. */
const SCOPE = /\[(?:data-v-|data-astro-|_ngcontent-)[\w-]*\]/g;
const PASSING_STATE = /:(?:hover|focus|active|target|:|before|after)/;
/** Classes that a script takes off as soon as the page loads. */
const BEFORE_SCRIPTS = /\.(?:no-?js|wf-loading)(?![\w-])/;
/** These bound the time that a page can cost. */
const [MAX_SHEETS_LENGTH, MAX_SELECTOR_LENGTH, MAX_RULES_PER_MARK, MAX_LEVELS] = [1_000_000, 200, 30, 20];

/** For each property, by a class, id or tag of the element that they style. */
const rulesOn = perPage((page) => {
  const sheets = page
    .select('style')
    .filter((sheet) => fitsScreen(sheet.attribs.media ?? ''))
    .filter((sheet) => !lineageOf(sheet).some(({ name }) => name === 'noscript'))
    .map(textContent);
  const rules: Record<Property, Map<string, Rule[]>> = {
    display: new Map(),
    visibility: new Map(),
    'text-decoration': new Map(),
  };
  let order = 0;
  for (const [selectors, body] of blocksIn(sheets.join('\n').slice(0, MAX_SHEETS_LENGTH))) {
    for (const [, name, value = ''] of body.matchAll(DECLARATION)) {
      const byMark = rules[name as Property];
      const [isSet, isImportant] = [SET[name as Property].test(value), value.includes('!important')];
      for (const written of selectors.split(',')) {
        const selector = plainOf(written, isSet);
        const mark = lastMarkOf(selector);
        const same = byMark.get(mark) ?? [];
        if (!mark || same.length >= MAX_RULES_PER_MARK) continue;
        same.push({ selector, isSet, isImportant, order: order++ });
        byMark.set(mark, same);
      }
    }
  }
  return rules;
});

/** The selectors and declarations of each rule, but for those of other screens and of animations. */
function* blocksIn(sheet: string): Generator<[string, string]> {
  const open: { prelude: string; applies: boolean }[] = [];
  const code = sheet.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, '');
  let from = 0;
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    const text = code.slice(from, index);
    from = index + 1;
    if (brace === '{') {
      const prelude = text.slice(text.lastIndexOf(';') + 1).trim();
      const outer = open.at(-1);
      const isWithin = !outer || (outer.applies && /^@(?:media|layer|supports)/.test(outer.prelude));
      open.push({
        prelude,
        applies: isWithin && (!prelude.startsWith('@media') || fitsScreen(prelude.slice('@media'.length))),
      });
      continue;
    }
    const block = open.pop();
    if (block?.applies && MENTION.test(text) && block.prelude.length < 10 * MAX_SELECTOR_LENGTH)
      yield [block.prelude, text.slice(0, 10 * MAX_SELECTOR_LENGTH)];
  }
}

/** A selector with conditions that are not read here never hides or strikes, and is trusted to undo either. */
function plainOf(written: string, isSet: boolean): string {
  if (written.length > MAX_SELECTOR_LENGTH || BEFORE_SCRIPTS.test(written)) return '';
  if (PLAIN_SELECTOR.test(written)) return written.trim();
  const selector = written.replace(SCOPE, '').trim();
  if (!PLAIN_SELECTOR.test(selector) && (isSet || PASSING_STATE.test(selector))) return '';
  return selector.replace(/\[[^\]]*\]|:[\w-]+(?:\([^)]*\))?/g, '').replace(/^.*[+~]/, '');
}

const lastMarkOf = (selector: string) =>
  selector.slice(
    Math.max(
      selector.lastIndexOf('.'),
      selector.lastIndexOf('#'),
      selector.lastIndexOf(' ') + 1,
      selector.lastIndexOf('>') + 1,
    ),
  );

function compoundsOf(rule: Rule): Compound[] {
  rule.compounds ??= [...rule.selector.matchAll(/([^\s>]+)\s*(>)?/g)]
    .map(([, compound = '', child]) => ({ marks: compound.match(MARK) ?? [], isParent: child !== undefined }))
    .reverse();
  return rule.compounds;
}

const specificityOf = (rule: Rule) =>
  compoundsOf(rule)
    .flatMap(({ marks }) => marks)
    .reduce((sum, mark) => sum + (mark[0] === '#' ? 10_000 : mark[0] === '.' ? 100 : 1), 0);

const knownMarks = new WeakMap<Element, Set<string>>();

function marksOf(element: Element): Set<string> {
  const { id, class: classes } = element.attribs;
  const marks =
    knownMarks.get(element) ??
    new Set([
      element.name,
      `#${id}`,
      ...(classes?.match(/\S+/g)?.slice(0, 20) ?? []).map((one) => `.${one}`),
    ]);
  knownMarks.set(element, marks);
  return marks;
}

/** Takes the nearest ancestor that fits and never goes back, so that no selector is slow. */
function matches(compounds: readonly Compound[], element: Element): boolean {
  const lineage = lineageOf(element, compounds.length > 1 ? MAX_LEVELS : 1);
  let level = -1;
  return compounds.every(({ marks, isParent }, index) => {
    const last = index === 0 || isParent ? level + 1 : MAX_LEVELS;
    level = lineage.findIndex(
      (one, at) => at > level && at <= last && marks.every((mark) => marksOf(one).has(mark)),
    );
    return level >= 0;
  });
}

/** Whether the element's own style, or else the strongest rule for it, hides or strikes it by this property. */
export function isStyled(element: Element, property: Property, page: Page): boolean {
  const { style } = element.attribs;
  const inline = style && [...style.matchAll(DECLARATION)].findLast(([, name]) => name === property);
  if (inline) return SET[property].test(inline[2] ?? '');
  const byMark = rulesOn(page)[property];
  if (byMark.size === 0) return false;
  const rules: Rule[] = [];
  for (const mark of marksOf(element)) rules.push(...(byMark.get(mark) ?? []));
  const applies = (rule: Rule) => matches(compoundsOf(rule), element);
  if (!rules.some((rule) => rule.isSet && applies(rule))) return false;
  const [strongest] = rules
    .filter(applies)
    .sort(
      (a, b) =>
        Number(b.isImportant) - Number(a.isImportant) ||
        specificityOf(b) - specificityOf(a) ||
        b.order - a.order,
    );
  return strongest?.isSet === true;
}
