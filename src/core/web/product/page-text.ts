import { Element, isTag, isText, type ParentNode } from 'domhandler';
import { simplified } from '../../clean/text.ts';
import { BLOCK, isHidden } from '../visible-text.ts';
import { perPage } from './per-page.ts';

/** Signs that came late to fonts. */
const SIGN_ICONS = Object.entries({
  '₹': /\b(?:inr|rupee)\b/i,
  '₽': /\b(?:rub|ro?uble)\b/i,
  '₺': /\b(?:fa-try|lira)\b/i,
});

/** A stretch of a page's text. */
export interface Span {
  start: number;
  end: number;
}

/** Text with no tag in it. */
export interface Run extends Span {
  text: string;
  element: Element;
}

/** The text that a page shows, and the way from each place in it to the tree and back. */
export class PageText {
  /** A tab stands for the edge of an inline element, and a line break for that of a block. */
  readonly text: string;
  readonly runs: Run[] = [];
  /** Every element that is shown, whether or not it has text. */
  readonly spans = new Map<Element, Span>();
  readonly #pieces: string[] = [];
  /** Stands in for a `<body>` that the page left out. */
  readonly #body = new Element('body', {});
  #length = 0;
  #edge = '';

  constructor(root: ParentNode) {
    this.#gather(root);
    this.text = this.#pieces.join('');
    this.spans.set(this.#body, { start: 0, end: this.#length });
  }

  /** The run that holds a place, or else the last before it. */
  runAt(place: number): Run | undefined {
    let [low, high] = [0, this.runs.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.runs[middle]?.start ?? 0) <= place) low = middle;
      else high = middle - 1;
    }
    return this.runs[low];
  }

  spanOf(element: Element): Span {
    return this.spans.get(element) ?? { start: 0, end: 0 };
  }

  /** The smallest element that holds all of a span. */
  around({ start, end }: Span): Element {
    let node: ParentNode | null | undefined = this.runAt(start)?.element;
    while (node && isTag(node) && this.spanOf(node).end < end) node = node.parent;
    return node && isTag(node) ? node : this.#body;
  }

  /** A span's text, on one line. */
  read({ start, end }: Span): string {
    return this.text
      .slice(Math.max(start, 0), end)
      .replace(/[\t\n]/g, ' ')
      .trim();
  }

  #gather(parent: ParentNode): void {
    // Frameworks put comments between the parts of one number.
    let pending = '';
    for (const node of parent.children) {
      if (isText(node)) pending += node.data;
      if (!isTag(node) || isHidden(node)) continue;
      this.#add(pending, parent);
      pending = '';
      this.#enter(node);
    }
    this.#add(pending, parent);
  }

  #enter(element: Element): void {
    const isBlock = BLOCK.test(element.name);
    const first = this.runs.length;
    if (isBlock) this.#edge = '\n';
    this.#gather(element);
    if (this.runs.length === first) this.#add(textlessContentOf(element), element);
    if (isBlock) this.#edge = '\n';
    this.spans.set(element, { start: this.runs[first]?.start ?? this.#length, end: this.#length });
  }

  #add(data: string, parent: ParentNode): void {
    const text = /\S/.test(data) ? plain(data) : '';
    if (!text) return;
    const element = isTag(parent) ? parent : this.#body;
    const start = this.#length + this.#edge.length;
    this.#pieces.push(this.#edge, text);
    this.#length = start + text.length;
    this.#edge = '\t';
    this.runs.push({ text, element, start, end: this.#length });
  }
}

/** What an element shows though it has no text: a currency's sign from an icon font, or a price in a read-only field. */
function textlessContentOf({ name, attribs }: Element): string {
  if (name === 'input') {
    const isShownPrice =
      'readonly' in attribs && attribs.type !== 'hidden' && /price/i.test(`${attribs.name} ${attribs.id}`);
    return isShownPrice ? (attribs.value ?? '') : '';
  }
  const classes = (name === 'i' || name === 'span') && attribs.class;
  return (classes && SIGN_ICONS.find(([, icon]) => icon.test(classes))?.[0]) || '';
}

function plain(data: string): string {
  return simplified(data.replace(/(?<=\d)[.,]?(?=[⁰¹²³⁴-⁹]{2})|٫/g, '·').replace(/[’‘´`ʼ٬]/g, "'"));
}

export const textOf = perPage((page) => new PageText(page.document));

export const lengthOf = ({ start, end }: Span) => end - start;

/** The number of characters between two spans. */
export const gapBetween = (a: Span, b: Span) => Math.max(a.start - b.end, b.start - a.end, 0);
