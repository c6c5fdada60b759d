import { checkPartSize } from '../limits.ts';
import type { Zip } from '../zip.ts';
import { type Lookups, type Style, styleOf, unescapeText } from './cells.ts';
import { visit } from './xml.ts';

export interface Workbook {
  zip: Zip;
  /** The path of each sheet by its name, with hidden sheets last. */
  sheets: Map<string, string>;
  lookups: Lookups;
  /** Its writer computes no formulas, and asks the program that opens it to. */
  isUncomputed: boolean;
}

export async function openWorkbook(zip: Zip): Promise<Workbook> {
  const parts = await partsOf(zip);
  const pathOf = (type: string) => parts.find((part) => part.type.endsWith(`/${type}`))?.path ?? '';
  const shown: [string, string][] = [];
  const hidden: [string, string][] = [];
  let countsFrom1904 = false;
  let isUncomputed = false;
  await visit(zip, 'xl/workbook.xml', {
    open(name, attributes) {
      if (name === 'workbookPr') countsFrom1904 ||= /^(?:1|true)$/.test(attributes.date1904 ?? '');
      if (name === 'calcPr') isUncomputed = /^(?:1|true)$/.test(attributes.fullCalcOnLoad ?? '');
      if (name !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const path = parts.find((part) => part.id === id)?.path ?? '';
      (/hidden/i.test(attributes.state ?? '') ? hidden : shown).push([attributes.name ?? '', path]);
    },
  });
  const strings = await stringsOf(zip, pathOf('sharedStrings'));
  const styles = await stylesOf(zip, pathOf('styles'));
  return {
    zip,
    sheets: new Map([...shown, ...hidden]),
    lookups: { strings, styles, countsFrom1904 },
    isUncomputed,
  };
}

async function partsOf(zip: Zip) {
  const parts: { id: string | undefined; type: string; path: string }[] = [];
  await visit(zip, 'xl/_rels/workbook.xml.rels', {
    open(name, { Id: id, Type: type = '', Target: target = '' }) {
      const path = target.startsWith('/') ? target.slice(1) : `xl/${target}`;
      if (name === 'Relationship') parts.push({ id, type, path });
    },
  });
  return parts;
}

async function stringsOf(zip: Zip, path: string): Promise<string[]> {
  checkPartSize('a table of strings', zip.get(path)?.uncompressedSize ?? 0);
  const strings: string[] = [];
  await visit(zip, path, {
    close(name, text) {
      if (name === 'si') strings.push(unescapeText(text));
    },
  });
  return strings;
}

async function stylesOf(zip: Zip, path: string): Promise<Style[]> {
  const codes = new Map<number, string | undefined>();
  const styles: Style[] = [];
  let section = '';
  await visit(zip, path, {
    open(name, { numFmtId, formatCode }) {
      const id = Number(numFmtId);
      if (/^(?:numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') codes.set(id, formatCode);
      if (name === 'xf' && section === 'cellXfs') styles.push(styleOf(id, codes.get(id)));
    },
  });
  return styles;
}
