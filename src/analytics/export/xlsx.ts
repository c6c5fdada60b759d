import { blobOf } from '../../core/formats/bytes.ts';
import { zipOf } from '../../core/formats/zip-writer.ts';
import type { Result } from '../result.ts';
import { escaped, type SheetRows, SPREADSHEET_NAMESPACE, sheetParts } from './xlsx-sheet.ts';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const LONGEST_NAME = 31;

const each = (names: string[], xml: (number: number, name: string) => string) =>
  names.map((name, index) => xml(index + 1, name)).join('');

const filesAround = (sheets: string[]) => ({
  '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${CONTENT}.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${CONTENT}.styles+xml"/>
    ${each(sheets, (n) => `<Override PartName="/xl/worksheets/sheet${n}.xml" ContentType="${CONTENT}.worksheet+xml"/>`)}
  </Types>`,
  '_rels/.rels': `<Relationships xmlns="${PACKAGE}/relationships">
    <Relationship Id="rId1" Type="${RELATIONS}/officeDocument" Target="xl/workbook.xml"/>
  </Relationships>`,
  'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${PACKAGE}/relationships">
    ${each(sheets, (n) => `<Relationship Id="rId${n}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}
    <Relationship Id="rId0" Type="${RELATIONS}/styles" Target="styles.xml"/>
  </Relationships>`,
  'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONS}">
    <sheets>${each(sheets, (n, name) => `<sheet name="${escaped(name).replaceAll('"', '&quot;')}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets>
  </workbook>`,
  'xl/styles.xml': `<styleSheet xmlns="${SPREADSHEET_NAMESPACE}">
    <numFmts count="2">
      <numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>
      <numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/>
    </numFmts>
    <fonts count="2">
      <font><sz val="11"/><name val="Calibri"/></font>
      <font><b/><sz val="11"/><name val="Calibri"/></font>
    </fonts>
    <fills count="2">
      <fill><patternFill patternType="none"/></fill>
      <fill><patternFill patternType="gray125"/></fill>
    </fills>
    <borders count="1"><border/></borders>
    <cellStyleXfs count="1"><xf numFmtId="0" fontId="0"/></cellStyleXfs>
    <cellXfs count="4">
      <xf numFmtId="0" fontId="0" xfId="0"/>
      <xf numFmtId="0" fontId="1" xfId="0" applyFont="1"/>
      <xf numFmtId="164" fontId="0" xfId="0" applyNumberFormat="1"/>
      <xf numFmtId="165" fontId="0" xfId="0" applyNumberFormat="1"/>
    </cellXfs>
    <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
  </styleSheet>`,
});

export async function* xlsxParts(result: Result): AsyncGenerator<Blob> {
  yield await workbookOf([{ name: 'Larder', content: await sheetOf(result) }]);
}

/** The workbook libraries hold a whole sheet as objects, so its XML is written here as the rows come. */
export const sheetOf = (rows: SheetRows, widths?: number[]) => blobOf(xmlFile(sheetParts(rows, widths)));

/** Excel refuses a workbook with a name that is long, has certain signs, is "History" or is repeated in any case. */
function sheetNames(wanted: string[]): string[] {
  const taken = new Set(['history']);
  return wanted.map((text) => {
    const plain = text.replace(/[\\/?*[\]:\p{C}]/gu, ' ').trim();
    for (let number = 1; ; number++) {
      const suffix = number > 1 ? ` ${number}` : '';
      const start = plain.slice(0, LONGEST_NAME - suffix.length).replace(/^[' ]+|[' \uD800-\uDBFF]+$/g, '');
      const name = (start || 'Sheet') + suffix;
      if (taken.has(name.toLowerCase())) continue;
      taken.add(name.toLowerCase());
      return name;
    }
  });
}

export function workbookOf(sheets: { name: string; content: Blob }[]): Promise<Blob> {
  return zipOf(
    [
      ...Object.entries(filesAround(sheetNames(sheets.map(({ name }) => name)))).map(([path, xml]) => ({
        path,
        content: xmlFile([xml]),
      })),
      ...sheets.map(({ content }, index) => ({
        path: `xl/worksheets/sheet${index + 1}.xml`,
        content,
      })),
    ],
    { isDocument: true },
  );
}

function* xmlFile(parts: Iterable<string>): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
  yield* parts;
}
