/** Streams the records of an XML feed. Entities that a DOCTYPE declares are never expanded. */
import { Parser } from 'htmlparser2';
import { isObject } from '../../recipe/paths.ts';
import type { RawRecord } from '../../values.ts';
import { CUT_OFF, type Found } from '../entry.ts';
import { checkColumns, MAX_NESTING, MAX_RECORD_LENGTH, nestedTooDeeply, recordTooLong } from '../limits.ts';
import { type Attributes, ElementReader, localName } from './elements.ts';
import { PRICE } from './records-paths.ts';

export { xmlRecordsPaths } from './records-paths.ts';

/** What an element around the records may say of them all. */
const SHARED = /^(?:date|scraped_?at|generated(?:_?at)?|timestamp|currency|store|shop|source)$/i;

const XML_NAME = /^[\p{L}_][^<]*$/u;

/** The elements at a dotted path, as records numbered from 1. Its last step may have several names: `shop.book|cd`. */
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
  /** Such a `<` starts a false tag, which takes in the fields after it. */
  #hasStrayBracket = false;
  /** The text from the start of the open record, or else of the last tag, and its place in the file. */
  #text = '';
  #offset = 0;
  #start = 0;

  constructor(recordsPath: string) {
    this.#parentPath = recordsPath.slice(0, recordsPath.lastIndexOf('.') + 1);
    this.#recordNames = recordsPath.slice(this.#parentPath.length).split('|');
    this.#parser = new Parser(
      {
        onopentag: (tag, attributes) => this.#open(tag, attributes),
        ontext: (text) => this.#addText(text),
        onclosetag: (tag) => this.#close(tag),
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
    if (this.#record.depth === 0 && !this.#startsRecord(localName(tag), attributes)) return;
    this.#record.open(tag, attributes);
    this.#hasStrayBracket ||= !XML_NAME.test(tag) || Object.keys(attributes).some((key) => key.includes('<'));
  }

  #startsRecord(name: string, attributes: Attributes): boolean {
    if (this.#around.length >= MAX_NESTING) throw nestedTooDeeply();
    this.#start = this.#parser.startIndex;
    const parent = this.#around.at(-1);
    const path = parent ? `${parent.path}.${name}` : name;
    this.#isOnPath = path === this.#parentPath + name;
    this.#hasStrayBracket = false;
    if (this.#recordNames.includes(name) && !this.#parentPath.startsWith(`${path}.`)) return true;
    const stated = Object.entries(attributes).filter(([key]) => SHARED.test(key));
    this.#around.push({ path, name, text: '', shared: { ...parent?.shared, ...Object.fromEntries(stated) } });
    return false;
  }

  #addText(text: string): void {
    const element = this.#around.at(-1);
    if (this.#record.depth > 0) this.#record.text(text);
    else if (element && SHARED.test(element.name) && element.text.length < 200) element.text += text;
  }

  #close(tag: string): void {
    if (this.#record.depth > 0) {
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
    // The same element elsewhere, as in a deeper category, is a record too if it has a price.
    if (!this.#isOnPath && !Object.keys(record).some((key) => PRICE.test(key))) return;
    const lastTag = text.slice(text.lastIndexOf('<')).replace(/\s*>?$/, '');
    if (this.#hasStrayBracket)
      this.#found.push({
        line: ++this.#count,
        reason: 'The record has a < that is not written as &lt;',
        text,
      });
    else if (!lastTag.startsWith('</') || lastTag === `</${tag}`) this.#add(record, text);
    else {
      this.#found.push({ line: ++this.#count, reason: 'The record is not closed', text });
      // The records after it were read as its children.
      for (const inner of this.#recordNames.flatMap((name) => record[name]).filter(isObject))
        this.#add(inner, undefined);
    }
  }

  #add(record: RawRecord, text: string | undefined): void {
    checkColumns(Object.keys(record).length);
    this.#found.push({ line: ++this.#count, record: { ...this.#around.at(-1)?.shared, ...record }, text });
  }
}
