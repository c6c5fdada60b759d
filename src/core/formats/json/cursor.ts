import { MAX_RECORD_LENGTH } from '../limits.ts';
import { TextWindow } from '../window.ts';
import { type Extent, extentAt } from './extent.ts';

const GAP = /[\s,:]*/y;
const LINE_END = /[\r\n]/g;
const WORD_END = /[,\]}\r\n]/g;
const LOOKAHEAD = 256;
/** Tells a list from a log line such as `[INFO] done`, and a plain value from a log line's date. */
const VALUE_START = /\{|"|\[\s*(?:[{["\]]|$)|\[?\s*(?:-?[\d.eE+]+|null|true|false|NaN)\s*[,\]]/y;

/** Steps through JSON text value by value. It is lax about what lies between values, and survives damage. */
export class JsonCursor extends TextWindow {
  /** What `peek` last skipped. */
  #gap = '\n';
  #gapEnd = 0;
  #indent = 0;

  /** Moves past white space, commas, colons and `//` comments to the next character, which is '' at the end. */
  async peek(): Promise<string> {
    if (this.position !== this.#gapEnd) this.#gap = '';
    for (;;) {
      GAP.lastIndex = this.at;
      GAP.test(this.text);
      this.#gap = this.#gap.slice(-LOOKAHEAD) + this.take(GAP.lastIndex - this.at);
      if (this.unread < LOOKAHEAD && !this.ended) await this.extend();
      else if (this.text.startsWith('//', this.at)) await this.#takeUntil(LINE_END);
      else break;
    }
    this.#gapEnd = this.position;
    if (this.#startsLine) this.#indent = this.#gap.length - this.#gap.lastIndexOf('\n') - 1;
    return this.text.charAt(this.at);
  }

  get #startsLine(): boolean {
    return this.#gap.includes('\n');
  }

  /** Whether the line here is something other than JSON. */
  get isAtStrayLine(): boolean {
    VALUE_START.lastIndex = this.at;
    return this.#startsLine && !VALUE_START.test(this.text);
  }

  /** Enters the list here. Each call of the result moves to the next element, or else out of the list. */
  async enterList(): Promise<() => Promise<boolean>> {
    this.take(1);
    await this.peek();
    const isOnOneLine = !this.#startsLine;
    return async () => {
      const next = await this.peek();
      if (next === '') this.cutOff = true;
      if (next === ']') this.take(1);
      if (next === '' || next === ']') return false;
      // In a file with a list per line, a new line means that this one's end was lost.
      return !(isOnOneLine && /^\r?\n$/.test(this.#gap));
    };
  }

  /** The extent of the object, list or string here, looking about `limit` characters ahead at most. */
  async measure(limit = MAX_RECORD_LENGTH): Promise<Extent> {
    for (;;) {
      const extent = extentAt(this.text, this.at);
      if (extent.state !== 'open' || this.ended || this.unread > limit) return extent;
      await this.extend();
    }
  }

  /** Takes the text of the next value, valid or not. */
  async takeValue(): Promise<string> {
    if (this.isAtStrayLine) return this.#takeUntil(LINE_END);
    if (!'{["'.includes(this.text.charAt(this.at))) return this.#takeUntil(WORD_END);
    const extent = await this.measure();
    return extent.state === 'closed' ? this.take(extent.length) : this.takeDamaged(extent);
  }

  /** Brackets cannot be trusted here, so the value ends where the indentation shows the next to start. */
  async takeDamaged({ state, length }: Extent): Promise<string> {
    const nextValue = new RegExp(`\\r?\\n[ \\t]{0,${this.#indent}}[{[\\]]`, 'g');
    if (state === 'closed') {
      const end = this.text.slice(this.at, this.at + length).search(nextValue);
      return this.take(end === -1 ? length : end);
    }
    const text = await this.#takeUntil(nextValue);
    if (state === 'open' && this.unread === 0) this.cutOff = true;
    return text;
  }

  async #takeUntil(end: RegExp): Promise<string> {
    for (;;) {
      end.lastIndex = this.at + 1;
      const match = end.exec(this.text);
      if (match) return this.take(match.index - this.at);
      if (this.ended) return this.take(this.unread);
      await this.extend();
    }
  }
}
