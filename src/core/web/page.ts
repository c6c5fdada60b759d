import { compile, selectAll } from 'css-select';
import { type AnyNode, type Document, type Element, isTag, type ParentNode } from 'domhandler';
import { LarderError, messageOf } from '../errors.ts';
import { treeOf } from './tree.ts';

/** A tag, perhaps with conditions on its attributes. */
const ONE_TAG = /^([a-z][a-z\d]*)(?:\[[^\]]*\])*$/;

/** A control character before the first tag, or a PDF's mark. */
const BINARY_START = /^(?:%PDF-|[^<]{0,512}[^\P{Cc}\s])/u;

/** A web page as a tree. It is only ever read: nothing in it runs or loads. */
export class Page {
  readonly document: Document;
  /** It was made of a file that is no text, such as a PDF or a picture. */
  readonly isBinary: boolean;
  /** Every element outside templates, hidden or not, in order. */
  readonly elements: Element[] = [];
  readonly #base: string;
  /** Spares most selectors a walk through the whole tree. */
  readonly #byTag = new Map<string, Element[]>();

  constructor(
    html: string | Document,
    readonly url: string,
  ) {
    this.document = typeof html === 'string' ? treeOf(html) : html;
    this.isBinary = typeof html === 'string' && BINARY_START.test(html);
    this.#index(this.document);
    this.#base = absolute(this.select('base[href]')[0]?.attribs.href, url) ?? url;
  }

  select(selector: string, within: AnyNode = this.document): Element[] {
    const tag = within === this.document ? ONE_TAG.exec(selector)?.[1] : undefined;
    if (tag === selector) return [...(this.#byTag.get(tag) ?? [])];
    checkSelector(selector);
    if (tag) return (this.#byTag.get(tag) ?? []).filter(compile<AnyNode, Element>(selector));
    return selectAll<AnyNode, Element>(selector, within);
  }

  /** As in a browser, what a `<template>` holds is not in the page. */
  #index({ children }: ParentNode): void {
    for (const node of children) {
      if (!isTag(node)) continue;
      this.elements.push(node);
      if (!this.#byTag.get(node.name)?.push(node)) this.#byTag.set(node.name, [node]);
      if (node.name !== 'template') this.#index(node);
    }
  }

  canonicalUrl(): string | undefined {
    return this.resolve(this.select('link[rel=canonical]')[0]?.attribs.href);
  }

  /** Undefined unless it is a web address. */
  resolve(reference: string | undefined): string | undefined {
    return absolute(reference, this.#base);
  }
}

export function checkSelector(selector: string): void {
  try {
    compile(selector);
  } catch (error) {
    throw new LarderError(`"${selector}" is not a CSS selector that Larder can use: ${messageOf(error)}`);
  }
}

export function absolute(reference: string | undefined, base?: string): string | undefined {
  const url = reference?.trim() && URL.canParse(reference, base) ? new URL(reference, base) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
}
