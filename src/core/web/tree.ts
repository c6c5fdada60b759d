import { type Document, DomHandler } from 'domhandler';
import { Parser } from 'htmlparser2';

/** As in browsers. Parsing and selecting cost more with every level, and readers of the tree recurse. */
const MAX_DEPTH = 512;

class TooDeep extends Error {}

class ShallowHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length <= MAX_DEPTH) {
      super.onopentag(name, attributes);
      return;
    }
    this.tagStack.length = 1;
    this.lastNode = null;
    throw new TooDeep();
  }
}

/** An element that is nested too deeply closes all that are open, and the page goes on from there. */
export function treeOf(html: string): Document {
  const handler = new ShallowHandler();
  for (let rest = html; ; ) {
    const parser = new Parser(handler);
    try {
      parser.end(rest);
      return handler.root;
    } catch (error) {
      if (!(error instanceof TooDeep)) throw error;
      rest = rest.slice(parser.startIndex);
    }
  }
}
