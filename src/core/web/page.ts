import { compile, selectAll } from 'css-select';
import type { AnyNode, Document, Element } from 'domhandler';
import { LarderError, messageOf } from '../errors.ts';
import { treeOf } from './tree.ts';

/** A web page as a tree. It is only ever read: nothing in it runs or loads. */
export class Page {
  readonly document: Document;
  readonly #base: string;

  constructor(
    html: string,
    readonly url: string,
  ) {
    this.document = treeOf(html);
    this.#base = absolute(this.select('base[href]')[0]?.attribs.href, url) ?? url;
  }

  select(selector: string, within: AnyNode = this.document): Element[] {
    checkSelector(selector);
    return selectAll<AnyNode, Element>(selector, within);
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
