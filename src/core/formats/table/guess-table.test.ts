import { expect, test } from 'vitest';
import { guessFormat } from '../guess-format.ts';
import { blobOf, read, zipOf } from '../testing/files.ts';

const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const date = (days) => `<c s="1"><v>${days}</v></c>`;
const number = (value) => `<c><v>${value}</v></c>`;

async function sheetOf(...rows) {
  const zip = await zipOf({
    'xl/workbook.xml': '<workbook><sheet name="May" r:id="r1"/></workbook>',
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="r1" Type="a/worksheet" Target="1.xml"/>
      <Relationship Type="a/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    'xl/1.xml': `<sheetData>${rows.map((cells) => `<row>${cells.join('')}</row>`).join('')}</sheetData>`,
  });
  return blobOf(zip);
}

test('date cells above amounts are a header', async () => {
  const file = await sheetOf(
    [text('Ware'), date(45047), date(45048)],
    [text('Cup'), number(5), number(6)],
    [text('Jug'), number(7), number(8)],
  );
  expect((await read(file))[0]).toEqual({ Ware: 'Cup', '2023-05-01': 5, '2023-05-02': 6 });
});

test('a date cell above the header is in the title', async () => {
  const file = await sheetOf(
    [text('Stand'), date(45047)],
    [text('Ware'), text('Wert')],
    [text('Cup'), number(5)],
    [text('Jug'), number(7)],
  );
  expect(await guessFormat(file)).toMatchObject({
    format: { kind: 'xlsx', sheet: 'May', headerLine: 2 },
    title: 'Stand 2023-05-01',
  });
});
