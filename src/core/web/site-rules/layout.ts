import { type Element, isTag } from 'domhandler';
import { cardFinder } from '../cards.ts';
import type { Page } from '../page.ts';
import { lineageOf, tagsOn } from '../product/elements.ts';
import { namesOf } from '../product/names.ts';
import { lengthOf, type PageText, textOf } from '../product/page-text.ts';
import { perPage } from '../product/per-page.ts';
import { pricesOn } from '../product/prices.ts';
import { featuresOf, isMadeUp } from './features.ts';
import { OTHERS_NAME, type Role } from './roles.ts';

/** A price's own box has room for an old price, a saving and a note on tax. */
const MAX_BOX_LENGTH = 160;
const MAX_BOX_LEVELS = 5;
const MAX_LEVELS = 14;
const MAX_FEATURES = 24;

export interface Surroundings {
  near: string[];
  around: string[];
  roles: Role[];
  /** The features of the linking block that it is in. */
  block: string[];
}

/** Where elements are in a page, in relation to its heading and to the cards of other products. */
export class Layout {
  /** Where the page's heading starts in its text. */
  readonly headingAt: number;
  readonly #text: PageText;
  readonly #headed: Set<Element>;
  readonly #priced = new Set<Element>();
  readonly #cardOf: ReturnType<typeof cardFinder>;
  readonly #kinds = new Map<unknown, Map<string, number>>();

  constructor(page: Page) {
    this.#text = textOf(page);
    this.#cardOf = cardFinder(page);
    const headings = tagsOn(page, 'h1').filter((one) => lengthOf(this.#text.spanOf(one)) > 0);
    this.headingAt = headings[0] ? this.#text.spanOf(headings[0]).start : 0;
    this.#headed = new Set(headings.flatMap((one) => lineageOf(one)));
    for (const { element } of pricesOn(page))
      for (const one of lineageOf(element, MAX_LEVELS)) this.#priced.add(one);
  }

  of(element: Element): Surroundings {
    const lineage = lineageOf(element, MAX_LEVELS).filter(({ name }) => name !== 'body' && name !== 'html');
    const isBox = (one: Element, level: number) =>
      level === 0 ||
      (level < MAX_BOX_LEVELS && !this.#headed.has(one) && lengthOf(this.#text.spanOf(one)) <= MAX_BOX_LENGTH);
    const box = lineage.filter(isBox);
    const near = new Set([...box.flatMap(featuresOf), `<${element.name}`]);
    const around = new Set(lineage.slice(box.length).flatMap(featuresOf));
    const card = this.#cardOf(element);
    const apart = lineage.filter((one) => !this.#headed.has(one));
    const isOther =
      (card && lineageOf(card, 3).some((one) => !this.#headed.has(one) && this.#isOneOfSeveral(one))) ||
      (this.#headed.size > 0 && apart.some((one) => OTHERS_NAME.test(namesOf(one))));
    return {
      near: [...near].slice(0, MAX_FEATURES),
      around: [...around].filter((one) => !near.has(one) && !isMadeUp(one)).slice(0, MAX_FEATURES),
      roles: [...(isOther ? ['other' as const] : []), ...(card ? ['linked' as const] : [])],
      block: card ? featuresOf(card) : [],
    };
  }

  #isOneOfSeveral(element: Element): boolean {
    const { parent } = element;
    let kinds = this.#kinds.get(parent);
    if (!kinds) {
      kinds = new Map();
      for (const one of parent?.children.filter(isTag) ?? [])
        if (this.#priced.has(one) && !this.#headed.has(one))
          kinds.set(kindOf(one), (kinds.get(kindOf(one)) ?? 0) + 1);
      this.#kinds.set(parent, kinds);
    }
    return (kinds.get(kindOf(element)) ?? 0) > 1;
  }
}

/** Like cards have the same tag, first class and number of parts. */
const kindOf = ({ name, attribs, children }: Element) =>
  `${name} ${attribs.class?.trim().split(/\s/, 1)[0]?.replace(/\d+/g, '') ?? children.filter(isTag).length}`;

export const layoutOf = perPage((page) => new Layout(page));
