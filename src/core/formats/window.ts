import { CutOffError } from '../errors.ts';
import { MAX_RECORD_LENGTH, recordTooLong } from './limits.ts';

/** The part of a long text that a reader is working on. It holds nothing that needs closing. */
export class TextWindow {
  text = '';
  /** Where reading goes on. Whatever lies before it is dropped by the next `extend`. */
  at = 0;
  /** Nothing follows `text`. */
  ended = false;
  /** The text is known to have ended too early. */
  cutOff = false;
  readonly #blocks: AsyncIterator<string>;
  #dropped = 0;

  constructor(blocks: AsyncIterator<string>) {
    this.#blocks = blocks;
  }

  /** `at`, counted from the start of the whole text. */
  get position(): number {
    return this.#dropped + this.at;
  }

  get unread(): number {
    return this.text.length - this.at;
  }

  get isFull(): boolean {
    return this.unread > MAX_RECORD_LENGTH;
  }

  /** At least doubles the unread text, so that scanning a long record again after each call stays linear. */
  async extend(): Promise<void> {
    if (this.isFull) throw recordTooLong();
    const wanted = Math.min(2 * this.unread, MAX_RECORD_LENGTH);
    this.#dropped += this.at;
    this.text = this.text.slice(this.at);
    this.at = 0;
    while (!this.ended && this.text.length <= wanted) this.text += await this.#nextBlock();
  }

  take(length: number): string {
    const taken = this.text.slice(this.at, this.at + length);
    this.at += taken.length;
    return taken;
  }

  async skipTo(position: number): Promise<void> {
    while (position - this.position > this.unread && !this.ended) {
      this.at = this.text.length;
      await this.extend();
    }
    this.take(Math.max(0, position - this.position));
  }

  async #nextBlock(): Promise<string> {
    try {
      const block = await this.#blocks.next();
      if (!block.done) return block.value;
    } catch (error) {
      if (!(error instanceof CutOffError)) throw error;
      this.cutOff = true;
    }
    this.ended = true;
    return '';
  }
}
