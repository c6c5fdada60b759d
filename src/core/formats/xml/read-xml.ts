/** Streams the records of an XML feed. Entities that a DOCTYPE declares are never expanded. */
import { Parser } from 'htmlparser2';
import { isObject } from '../../recipe/paths.ts';
import type { RawRecord } from '../../values.ts';
import { CUT_OFF, type Found } from '../entry.ts';
import { checkColumns, MAX_NESTING, MAX_RECORD_LENGTH, nestedTooDeeply, recordTooLong } from '../limits.ts';
import { type Attributes, ElementReader, stepOf } from './elements.ts';
import { ASIDE, NAME, OTHER_PRODUCTS, PRICE } from './records-paths.ts';

export { xmlRecordsPaths } from './records-paths.ts';

/** What an element around the records may say of them all. */
const SHARED = /^(?:date|scraped_?at|generated(?:_?at)?|timestamp|currency|store|shop|source)$/i;

/** The elements at a dotted path, as records numbered from 1. Its last step may have several names: `shop.book|cd|*`. */
export async function* readXml(text: AsyncIterable<string>, recordsPath: string): AsyncGenerator<Found[]> {
  const feed = new Feed(recordsPath);
  for await (const chunk of text) yield feed.read(chunk);
  yield feed.end();
}

class Feed {
  readonly #parentPath: string;
  readonly #recordNames: string[];
  readonly #parser: Parser;
  readonly #record = new ElementReader();
  /** The open elements that are in no record. */
  readonly #around: { path: string; name: string; text: string; shared: RawRecord }[] = [];
  readonly #found: Found[] = [];
  #count = 0;
  #isOnPath = false;
  /** An unescaped `<` starts a false tag, which absorbs the fields after it. */
  #hasStrayBracket = false;
  /** The text from the start of the open record, or else of the last tag, and its place in the file. */
  #text = '';
  #offset = 0;
  #start = 0;

  constructor(
    recordsPath: string,
    private readonly inherited: RawRecord = {},
  ) {
    this.#parentPath = recordsPath.slice(0, recordsPath.lastIndexOf('.') + 1);
    this.#recordNames = recordsPath.slice(this.#parentPath.length).split('|');
    this.#parser = new Parser(
      {
        onopentag: (tag, attributes) => this.#open(tag, attributes),
        ontext: (text) => this.#addText(text),
        onclosetag: (tag, isImplied) => this.#close(tag, isImplied),
      },
      { xmlMode: true },
    );
  }

  read(chunk: string): Found[] {
    this.#text += chunk;
    this.#parser.write(chunk);
    this.#text = this.#text.slice(this.#start - this.#offset);
    this.#offset = this.#start;
    if (this.#text.length > MAX_RECORD_LENGTH) throw recordTooLong();
    return this.#found.splice(0);
  }

  /** The parser is not told of the end, because it would close what the file left open. */
  end(): Found[] {
    const isWhole = this.#record.depth === 0 && this.#around.length === 0;
    return isWhole ? [] : [{ line: this.#count + 1, reason: CUT_OFF, text: this.#text }];
  }

  #open(tag: string, attributes: Attributes): void {
    if (this.#record.depth === 0 && !this.#startsRecord(stepOf(tag), attributes)) return;
    this.#record.open(tag, attributes);
    this.#hasStrayBracket ||= [tag, ...Object.keys(attributes)].some((name) => name.includes('<'));
  }

  #startsRecord(name: string, attributes: Attributes): boolean {
    if (this.#around.length >= MAX_NESTING) throw nestedTooDeeply();
    this.#start = this.#parser.startIndex;
    const parent = this.#around.at(-1);
    const path = parent ? `${parent.path}.${name}` : name;
    this.#isOnPath = path === this.#parentPath + name;
    this.#hasStrayBracket = false;
    if (this.#recordNames.includes(name) && !this.#parentPath.startsWith(`${path}.`)) return true;
    if (
      this.#isOnPath &&
      this.#recordNames.includes(OTHER_PRODUCTS) &&
      !SHARED.test(name) &&
      !ASIDE.test(name)
    )
      return true;
    const stated = Object.entries(attributes).filter(([key]) => SHARED.test(key));
    this.#around.push({ path, name, text: '', shared: { ...this.#shared(), ...Object.fromEntries(stated) } });
    return false;
  }

  #addText(text: string): void {
    const element = this.#around.at(-1);
    if (this.#record.depth > 0) this.#record.text(text);
    else if (element && SHARED.test(element.name) && element.text.length < 200) element.text += text;
  }

  #close(tag: string, isImplied: boolean): void {
    if (this.#record.depth > 0) {
      this.#hasStrayBracket ||= isImplied && !/^[\p{L}_]/u.test(tag);
      const value = this.#record.close();
      if (this.#record.depth === 0 && isObject(value)) this.#take(value, tag);
      return;
    }
    const [{ name = '', text = '' } = {}, parent] = [this.#around.pop(), this.#around.at(-1)];
    if (parent && text.trim()) parent.shared[name] = text.trim();
  }

  #take(record: RawRecord, tag: string): void {
    const end = this.#parser.endIndex + 1;
    const text = this.#text.slice(this.#start - this.#offset, end - this.#offset);
    this.#start = end;
    const has = (field: RegExp) => Object.keys(record).some((key) => field.test(key));
    const isListed = this.#recordNames.includes(stepOf(tag));
    if (!isListed && !(has(NAME) && has(PRICE))) {
      this.#readAgain(text);
      return;
    }
    // The same element elsewhere, as in a deeper category, is a record too if it has a price.
    if (!this.#isOnPath && !has(PRICE)) return;
    const lastTag = text.slice(text.lastIndexOf('<')).replace(/\s*>?$/, '');
    const isClosed = !lastTag.startsWith('</') || lastTag === `</${tag}`;
    if (isClosed && !this.#hasStrayBracket) {
      checkColumns(Object.keys(record).length);
      this.#found.push({ line: ++this.#count, record: { ...this.#shared(), ...record }, text });
      return;
    }
    // A broken record absorbs those after it, so each of them is read again separately.
    const starts = [...text.matchAll(/<([^\s<>/]+)[\s>]/g)]
      .filter(([, name = ''], index) => index === 0 || this.#recordNames.includes(stepOf(name)))
      .map(({ index }) => index);
    if (starts.length === 1) this.#reject(text);
    else for (const [at, start] of starts.entries()) this.#readAgain(text.slice(start, starts[at + 1]));
  }

  /** Takes the records of the listed names from a piece of the file. */
  #readAgain(text: string): void {
    const piece = new Feed(
      this.#recordNames.filter((name) => name !== OTHER_PRODUCTS).join('|'),
      this.#shared(),
    );
    for (const found of piece.read(text)) this.#found.push({ ...found, line: ++this.#count });
    if (piece.end().length > 0) this.#reject(text, piece.#hasStrayBracket);
  }

  #reject(text: string, hasStrayBracket = this.#hasStrayBracket): void {
    const reason = hasStrayBracket
      ? 'The record has a < that is not written as &lt;'
      : 'The record is not closed';
    this.#found.push({ line: ++this.#count, reason, text });
  }

  #shared(): RawRecord {
    return this.#around.at(-1)?.shared ?? this.inherited;
  }
}
