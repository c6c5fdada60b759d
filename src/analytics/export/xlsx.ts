import { zipOf } from '../../core/formats/zip-writer.ts';
import type { Result } from '../result.ts';
import { SPREADSHEET_NAMESPACE, sheetParts } from './xlsx-sheet.ts';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const FIXED_FILES = {
  '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${CONTENT}.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${CONTENT}.styles+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${CONTENT}.worksheet+xml"/>
  </Types>`,
  '_rels/.rels': `<Relationships xmlns="${PACKAGE}/relationships">
    <Relationship Id="rId1" Type="${RELATIONS}/officeDocument" Target="xl/workbook.xml"/>
  </Relationships>`,
  'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${PACKAGE}/relationships">
    <Relationship Id="rId1" Type="${RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/>
    <Relationship Id="rId2" Type="${RELATIONS}/styles" Target="styles.xml"/>
  </Relationships>`,
  'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONS}">
    <sheets><sheet name="Larder" sheetId="1" r:id="rId1"/></sheets>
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
};

/** The workbook libraries hold a whole sheet in memory, so the sheet's XML is zipped here as it is made. */
export async function* xlsxParts(result: Result): AsyncGenerator<Blob> {
  yield await zipOf([
    ...Object.entries(FIXED_FILES).map(([path, xml]) => ({ path, content: xmlFile([xml]) })),
    { path: 'xl/worksheets/sheet1.xml', content: xmlFile(sheetParts(result)) },
  ]);
}

function* xmlFile(parts: Iterable<string>): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
  yield* parts;
}
