import { cellOf } from '../../formats/xlsx/cells.ts';
import { openWorkbook } from '../../formats/xlsx/workbook.ts';
import { type Attributes, visit } from '../../formats/xlsx/xml.ts';
import { openZip } from '../../formats/zip.ts';

/** The cells of a workbook's first sheet, a line each. A bare column of addresses is no table to `readEntries`. */
export async function firstSheetText(file: Blob): Promise<string> {
  const { zip, sheets, lookups } = await openWorkbook(await openZip(file));
  const [path = ''] = sheets.values();
  const lines: string[] = [];
  let cell: Attributes = {};
  await visit(zip, path, {
    open(name, attributes) {
      if (name === 'c') cell = attributes;
    },
    close(name, text) {
      if (name === 'c' && text !== '') lines.push(String(cellOf(text, cell, lookups)));
    },
  });
  return lines.join('\n');
}
