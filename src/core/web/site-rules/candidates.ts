/** Every amount on a page that a rule could point at. */
import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { signsIn } from '../../clean/currency.ts';
import { readPrice } from '../../clean/money.ts';
import { ambiguousMarkOf, shifted } from '../../clean/numeral.ts';
import { simplified } from '../../clean/text.ts';
import type { Page } from '../page.ts';
import { strikes } from '../product/appearance.ts';
import { lineageOf } from '../product/elements.ts';
import type { LabelledPrice } from '../product/labels.ts';
import { layoutOf } from '../product/layout.ts';
import { namesOf } from '../product/names.ts';
import { numbersIn } from '../product/numbers.ts';
import { gapBetween, type PageText, type Span, textOf } from '../product/page-text.ts';
import { perPage } from '../product/per-page.ts';
import { pricesOn, type SeenPrice } from '../product/prices.ts';
import { withRoles } from '../product/roles.ts';
import { isAboutPrice, labelFeatures, stablePartOf } from './features.ts';
import { rolesOf } from './roles.ts';
import type { PriceLocator } from './rule.ts';
import { valuesIn } from './script-values.ts';
import { type Surroundings, surroundingsOn } from './surroundings.ts';

export interface Candidate extends Surroundings {
  source: PriceLocator['source'];
  /** A decimal string. */
  amount: string;
  currency?: string | undefined;
  text: string;
  before: string;
  after: string;
  element?: Element;
  /** Where the page shows it. */
  span?: Span;
}

const MAX_LABEL_LENGTH = 40;
const MAX_VALUE_LENGTH = 30;
/** More than any product's page has. */
const MAX_CANDIDATES = 5000;
const NOWHERE: Surroundings = { near: [], around: [], roles: [], block: [] };

/** Nothing says that it is anything but the product's price. */
export const isPlain = ({ roles }: Candidate) =>
  roles.every((role) => ['sale', 'regular', 'linked'].includes(role));

const shownOn = perPage((page): Candidate[] => {
  const prices = withRoles(pricesOn(page).slice(0, MAX_CANDIDATES), layoutOf(page));
  const shown = prices.map((price) => shownCandidate(page, 'text', price));
  const titleAt = layoutOf(page).title?.start ?? 0;
  shown.find((one) => (one.span?.start ?? 0) >= titleAt && isPlain(one))?.near.push('first');
  return shown;
});

const numbersOn = perPage((page): Candidate[] => {
  const text = textOf(page);
  const priced = new Set(pricesOn(page).map(({ start }) => start));
  const numbers = numbersIn(text).slice(0, MAX_CANDIDATES);
  const bare = numbers.flatMap(({ start, end, numeral }, index): SeenPrice[] => {
    const [element, amount] = [text.around({ start, end }), amountIn(numeral)];
    if (priced.has(start) || !element || !amount) return [];
    const from = Math.max(numbers[index - 1]?.end ?? 0, start - MAX_LABEL_LENGTH);
    const to = Math.min(numbers[index + 1]?.start ?? Infinity, end + MAX_LABEL_LENGTH);
    const onLine = (words = '') => words.replaceAll('\t', ' ').trim();
    const words = {
      text: numeral.replace('·', '.'),
      before: onLine(text.text.slice(from, start).split('\n').at(-1)),
      after: onLine(text.text.slice(end, to).split('\n')[0]),
    };
    const isStruck = lineageOf(element, 3).some((one) => strikes(one, page));
    return [{ start, end, amount, element, ...words, isStruck, currency: undefined, hasSign: false }];
  });
  // Each is labelled alone, since the numbers beside it are mostly no prices.
  const candidates = bare
    .flatMap((one) => withRoles([one], layoutOf(page)))
    .map((one) => shownCandidate(page, 'number', one));
  // Whether a number passes for money can differ between two pages of one layout.
  return [...candidates, ...shownOn(page)].sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0));
});

function shownCandidate(page: Page, source: Candidate['source'], price: LabelledPrice): Candidate {
  const { start, end, amount, currency, text, after, element } = price;
  const before = price.before || labelBefore(price, textOf(page));
  const { near, roles, ...rest } = surroundingsOn(page)(element);
  const { title } = layoutOf(page);
  // A product's name is no label.
  const isBesideTitle =
    title && gapBetween(title, { start: start - price.before.length, end: end + after.length }) === 0;
  const labels = labelFeatures(
    isBesideTitle && title.start < start ? '' : before,
    isBesideTitle ? '' : after,
  );
  const where = { near: [...labels, ...near], ...rest, roles: [...roles, ...rolesOf(price)] };
  return { source, amount, currency, text, before, after, element, span: { start, end }, ...where };
}

/** The heading of its row in a table or a list of terms. */
function labelBefore({ start }: Span, text: PageText): string {
  const run = text.runAt(start - 2);
  const isLabel =
    run &&
    run.end <= start &&
    run.text.length <= MAX_LABEL_LENGTH &&
    !/\d/.test(run.text) &&
    lineageOf(run.element, 2).some(({ name }) => /^(?:t[dh]|dt|label)$/.test(name));
  return isLabel ? run.text : '';
}

const attributesOn = perPage((page): Candidate[] =>
  page.elements
    .flatMap((element) =>
      Object.entries(element.attribs).flatMap(([name, value]) => {
        if (
          value.length > MAX_VALUE_LENGTH ||
          !/^(?:data-|content$|value$|aria-label$|title$|alt$|price)/.test(name)
        )
          return [];
        const { property = '', name: field = '' } = element.attribs;
        const owner = `${property} ${field} ${namesOf(element)}`;
        const isPrice =
          /\d/.test(value) && (isAboutPrice(name) || isAboutPrice(owner) || signsIn(value).length > 0);
        const amount = isPrice && amountIn(value);
        return amount ? { element, name, value, amount } : [];
      }),
    )
    .slice(0, MAX_CANDIDATES)
    .map(({ element, name, value, amount }) => {
      const { near, ...rest } = surroundingsOn(page)(element);
      const words = { text: value, before: name, after: '' };
      return {
        source: 'attribute',
        amount,
        element,
        ...words,
        ...rest,
        near: [`key:${stablePartOf(name)}`, ...near],
      };
    }),
);

const scriptValuesOn = perPage((page): Candidate[] => {
  const inAttributes = page.elements.flatMap(({ attribs }) =>
    Object.values(attribs).filter((value) => /^\s*[{[]/.test(value)),
  );
  const candidates: Candidate[] = [];
  for (const script of [...page.select('script').map(textContent), ...inAttributes]) {
    for (const { keys, text } of valuesIn(script)) {
      const isPrice =
        text.length <= MAX_VALUE_LENGTH && /\d/.test(text) && keys.slice(0, 2).some(isAboutPrice);
      const amount = isPrice && candidates.length < MAX_CANDIDATES && amountIn(text);
      const path = keys.toReversed().join('.');
      if (amount)
        candidates.push({
          ...NOWHERE,
          source: 'script',
          amount,
          text,
          before: path,
          after: '',
          near: [`key:${path}`],
        });
    }
  }
  return candidates;
});

export const markupCandidate = (amount: string, currency: string | undefined): Candidate => ({
  ...NOWHERE,
  source: 'markup',
  amount,
  currency,
  text: [amount, currency].join(' ').trim(),
  before: '',
  after: '',
});

export const CANDIDATES = {
  text: shownOn,
  number: numbersOn,
  attribute: attributesOn,
  script: scriptValuesOn,
};

function amountIn(text: string): string | undefined {
  const amount = readPrice(text, null)?.amount;
  return Number(amount) > 0 ? amount : undefined;
}

/** The ways in which the user may read a number otherwise than Larder. */
export type Spelling = Pick<PriceLocator, 'decimal' | 'isInCents'>;

export function amountOf({ amount, text }: Candidate, { decimal, isInCents }: Spelling): string | undefined {
  if (isInCents) return /^\d+$/.test(text) ? shifted(text, -2) : undefined;
  const numeral = /\d[\d.,]*\d/.exec(text)?.[0] ?? '';
  return decimal && ambiguousMarkOf(numeral) ? readPrice(numeral, null, decimal)?.amount : amount;
}

/** What its sign can stand for. Empty if it has none. */
export function currenciesOf({ text, source }: Candidate): readonly string[] {
  const signs = source === 'markup' ? [] : signsIn(simplified(text).replace(/(?<=^[A-Z]{1,3}) (?=\$)/, ''));
  return (signs.find(({ codes }) => codes.length === 1) ?? signs[0])?.codes ?? [];
}
