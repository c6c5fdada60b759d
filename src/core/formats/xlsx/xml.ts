import { Parser } from 'htmlparser2';
import { MAX_RECORD_LENGTH, recordTooLong } from '../limits.ts';
import { localName } from '../xml/elements.ts';
import { unzip, type Zip } from '../zip.ts';

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace prefixes, which differ between writers. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is the value of the cell or shared string that is closing, or the text of a formula. */
  close?(name: string, text: string): void;
}

/** Visits a part of a workbook, pausing after each chunk with the share of it that is done. */
export async function* visitInSteps(zip: Zip, path: string, visitor: XmlVisitor): AsyncGenerator<number> {
  const entry = zip.get(path);
  if (!entry) return;
  const parser = parserFor(visitor);
  const decoder = new TextDecoder();
  let size = 0;
  for await (const chunk of unzip(entry)) {
    parser.write(decoder.decode(chunk, { stream: true }));
    size += chunk.length;
    yield size / entry.uncompressedSize;
  }
}

export async function visit(zip: Zip, path: string, visitor: XmlVisitor): Promise<void> {
  for await (const _ of visitInSteps(zip, path, visitor));
}

export function parserFor(visitor: XmlVisitor): Parser {
  let text = '';
  let formula: string | undefined;
  let isInText = false;
  // Japanese Excel adds each string's pronunciation, which is not part of it.
  let isInPronunciation = false;
  return new Parser(
    {
      onopentag(tag, attributes) {
        const name = localName(tag);
        if (name === 'c' || name === 'si') text = '';
        if (name === 'rPh') isInPronunciation = true;
        formula = name === 'f' ? '' : undefined;
        isInText = (name === 'v' || name === 't') && !isInPronunciation;
        visitor.open?.(name, attributes);
      },
      ontext(piece) {
        if (isInText) text += piece;
        else if (formula !== undefined) formula += piece;
        if (text.length + (formula?.length ?? 0) > MAX_RECORD_LENGTH) throw recordTooLong();
      },
      onclosetag(tag) {
        const name = localName(tag);
        if (name === 'rPh') isInPronunciation = false;
        isInText = false;
        visitor.close?.(name, formula ?? text);
        formula = undefined;
      },
    },
    { xmlMode: true },
  );
}
