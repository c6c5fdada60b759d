import { type Element, isTag } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { PRICE_NOUN } from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import type { Page } from '../page.ts';
import { hides } from './appearance.ts';
import { choiceOf } from './choices.ts';
import { FRAME, FRAME_TAG, OTHER_PRODUCTS, PRICE, REMARKS } from './element-names.ts';
import { isInSiteHeader, lineageOf } from './elements.ts';
import { namesOf } from './names.ts';
import { lengthOf, type PageText, textOf } from './page-text.ts';
import { pricesOn } from './prices.ts';
import { recommendationsOn } from './recommendations.ts';
import { isSoldOutNotice } from './sold-out.ts';
import type { Title } from './title.ts';
import { ACCESSORIES, OTHER_PRODUCTS as OTHER_PRODUCTS_HEADING } from './words.ts';

/** The kinds of place that an element is in. Nothing that holds the title is any of them. */
export interface Region {
  /** A small block that presents another page, or is one of a row of such blocks. */
  isCard: boolean;
  /** Named or headed as a list of other products. */
  isAmongOthers: boolean;
  isFrame: boolean;
  isHidden: boolean;
  /** The number of levels from the title up to the block that holds both. */
  levels: number;
}

const MAX_HEADING_LENGTH = 60;
/** From the title, in characters. */
const NOTICE_REACH = 300;
const OPEN: Region = { isCard: false, isAmongOthers: false, isFrame: false, isHidden: false, levels: 0 };

const isPageLink = (element: Element) =>
  lineageOf(element, 3).some(({ name, attribs }) => name === 'a' && /^[^#?]/.test(attribs.href ?? ''));

/** Tells the part of a page that is about its subject from the rest. */
export class Regions {
  readonly #text: PageText;
  readonly #known = new Map<Element, Region>();
  readonly #cards: Set<Element>;
  /** Blocks whose first words announce other products. */
  readonly #announced = new Set<Element>();

  constructor(
    private readonly page: Page,
    private readonly title: Title | undefined,
  ) {
    this.#text = textOf(page);
    const around = title ? lineageOf(title.element) : [];
    for (const [levels, element] of around.entries()) this.#known.set(element, { ...OPEN, levels });
    this.#cards = recommendationsOn(page, new Set(around));
    for (const [element, span] of this.#text.spans) {
      if (!/^h[2-5]$/.test(element.name) || lengthOf(span) > MAX_HEADING_LENGTH) continue;
      const words = foldCase(this.#text.read(span));
      if (!(OTHER_PRODUCTS_HEADING.test(words) || ACCESSORIES.test(words)) || PRICE_NOUN.test(words))
        continue;
      let next = nextElementSibling(element);
      for (; next && !/^h[1-5]$/.test(next.name); next = nextElementSibling(next)) {
        this.#announced.add(next);
        // One block holds the whole list, whereas paragraphs follow one another.
        if (next.name !== 'p') break;
      }
      for (const block of lineageOf(element, 4))
        if (this.#text.spanOf(block).start === span.start) this.#announced.add(block);
    }
    for (const section of this.#sectionsAfterSoldOut()) this.#announced.add(section);
  }

  /** Where "Sold out" stands in place of the price, an aside offers something else, and so does a section that links to it. */
  #sectionsAfterSoldOut(): Element[] {
    const { page, title } = this;
    const text = this.#text;
    const priceAt = title && pricesOn(page).find(({ start }) => start > title.end)?.start;
    if (!title || !priceAt) return [];
    const end = Math.min(priceAt, title.end + NOTICE_REACH);
    const notice = text.runs.find(
      (run) => run.start > title.end && run.end < end && isSoldOutNotice(run) && this.isOwn(run.element),
    );
    if (!notice) return [];
    // Themes keep a hidden badge in every page, and then a section may hold the product's own sizes and price.
    const linking = page.select('section').filter((section) => {
      const { start, end } = text.spanOf(section);
      return (
        start < priceAt &&
        priceAt < end &&
        text.runs.some((run) => run.start > start && run.end < priceAt && isPageLink(run.element))
      );
    });
    return [...page.select('aside'), ...linking].filter((section) => {
      const { start } = text.spanOf(section);
      return start > notice.end && /^h[2-5]$/.test(text.runAt(start)?.element.name ?? '');
    });
  }

  of(element: Element): Region {
    const region = this.#known.get(element) ?? this.#read(element);
    this.#known.set(element, region);
    return region;
  }

  /** Whether an element may be about the page's subject. */
  isOwn(element: Element): boolean {
    const { isCard, isAmongOthers, isFrame, isHidden } = this.of(element);
    return !(isCard || isAmongOthers || isFrame || isHidden);
  }

  /** A product's options may be built as cards are. */
  #isChosen(card: Element): boolean {
    return choiceOf(this.#text.around(this.#text.spanOf(card)), this.page) === 'chosen';
  }

  /** An article has a header and a footer of its own. */
  #isFrameByTag(element: Element): boolean {
    if (element.name === 'footer') return !lineageOf(element, 3).some(({ name }) => name === 'article');
    if (element.name !== 'header') return FRAME_TAG.test(element.name);
    return isInSiteHeader(element) && this.#text.spanOf(element).end <= (this.title?.start ?? 0);
  }

  #read(element: Element): Region {
    const { parent } = element;
    const outer = parent && isTag(parent) ? this.of(parent) : OPEN;
    // The classes of a wrapper of the whole page tell of its state, such as `menu-open`.
    if (lengthOf(this.#text.spanOf(element)) > 0.9 * this.#text.text.length) return outer;
    const names = namesOf(element);
    // A list of sizes may be the only place that has the price.
    if (element.name === 'option' && choiceOf(element, this.page)) {
      const around = lineageOf(element, 3)[2];
      return around ? this.of(around) : OPEN;
    }
    return {
      isCard: outer.isCard || (this.#cards.has(element) && !this.#isChosen(element)),
      isAmongOthers: outer.isAmongOthers || this.#announced.has(element) || OTHER_PRODUCTS.test(names),
      isFrame:
        outer.isFrame ||
        this.#isFrameByTag(element) ||
        FRAME.test(names) ||
        (REMARKS.test(names) && !PRICE.test(names)),
      isHidden: outer.isHidden || hides(element, this.page),
      levels: outer.levels,
    };
  }
}
