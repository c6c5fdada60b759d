/** Builds the values of XML elements from a parser's events. */

import type { RawRecord } from '../../values.ts';
import { MAX_NESTING, nestedTooDeeply } from '../limits.ts';

export type Attributes = Record<string, string>;

/** Elements that take their name from an attribute: `<param name="Colour">Red</param>`. */
const PARAMETER = /^(?:param|parameter|property|attribute|field|column)$/i;

export const localName = (tag: string) => tag.slice(tag.indexOf(':') + 1);

/** An element's name as a step of a dotted path. */
export const stepOf = (tag: string) => localName(tag).replaceAll('.', '_');

interface Element {
  tag: string;
  attributes: Attributes;
  text: string;
  children: Map<string, { tag: string; values: unknown[] }>;
  /** Where its texts start, in case it holds prose with markup. */
  start: number;
}

/** Reads one element and all that is inside it. */
export class ElementReader {
  readonly #open: Element[] = [];
  readonly #texts: string[] = [];

  get depth(): number {
    return this.#open.length;
  }

  open(tag: string, attributes: Attributes): void {
    if (this.#open.length >= MAX_NESTING) throw nestedTooDeeply();
    this.#open.push({ tag, attributes, text: '', children: new Map(), start: this.#texts.length });
  }

  text(text: string): void {
    const element = this.#open.at(-1);
    if (element) element.text += text;
    this.#texts.push(text);
  }

  /** Returns the value of the element that closes. */
  close(): unknown {
    const element = this.#open.pop();
    if (!element) return undefined;
    const parent = this.#open.at(-1);
    const isProse = parent && element.children.size > 0 && element.text.trim() !== '';
    const { name, ...others } = element.attributes;
    const isParameter =
      parent && name && PARAMETER.test(localName(element.tag)) && element.children.size === 0;
    let value: unknown;
    if (isProse) value = this.#texts.slice(element.start).join('').trim();
    else if (isParameter) value = [others.value ?? element.text.trim(), others.unit ?? ''].join(' ').trim();
    else value = contentOf(element, !parent);
    if (!parent) this.#texts.length = 0;
    else addChild(parent, isParameter ? parameterTag(element.tag, name) : element.tag, value);
    return value;
  }
}

/** A database's dump names every column so, and a shop's feed only the extra ones. */
const parameterTag = (tag: string, name: string) =>
  `:${/^(?:field|column)$/i.test(tag) ? name : `${localName(tag)} ${name}`}`;

function addChild({ children }: Element, tag: string, value: unknown): void {
  let name = localName(tag);
  // `title` and `g:title` are two fields, and not a list.
  if ((children.get(name)?.tag ?? tag) !== tag)
    name = tag.includes(':') ? tag.replace(':', '_') : `${name}_2`;
  if (!children.get(name)?.values.push(value)) children.set(name, { tag, values: [value] });
}

function contentOf({ tag, attributes, text, children }: Element, isRecord: boolean): unknown {
  const own = Object.entries(attributes).filter(([name]) => !/^(?:xmlns|xml:|xsi:)/.test(name));
  const content = text.trim();
  if (!isRecord) {
    if (
      children.size === 0 &&
      own.every(([name]) => /^(?:type|isPermaLink|lang)$/.test(name)) &&
      (content || own.length === 0)
    )
      return content;
    // Atom keeps an entry's address in an attribute.
    if (localName(tag) === 'link' && attributes.href && !content) return attributes.href;
    // Scrapy wraps each member of a list in `value`.
    const list = children.size === 1 && own.length === 0 && children.get('value');
    if (list) return list.values;
  }
  const members: [string, unknown][] = own.map(([name, value]) => [localName(name), value]);
  if (content) members.push(['value', content]);
  for (const [name, { values }] of children) members.push([name, values.length === 1 ? values[0] : values]);
  return Object.fromEntries(members) satisfies RawRecord;
}
