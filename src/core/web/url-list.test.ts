import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MAX_PAGES } from '../fetching/fetcher.ts';
import { jsonl, zipOf } from '../formats/testing/files.ts';
import { urlsInFile, urlsInText } from './url-list.ts';

const [A, B] = ['https://a.com/1', 'https://b.com/2'];
const COMMAS = ['https://a.com/kettle,p57,l16.html', 'https://a.com/mug,p58,l16.html'];
const inFile = (content) => urlsInFile(new Blob([content]));
const sitemap = `<?xml version="1.0"?><urlset><url><loc> ${A} </loc><image:image><image:loc>${A}/i</image:loc>
  </image:image></url><url><loc><![CDATA[${B}]]></loc></url></urlset>`;

function workbook(rows) {
  const cells = (row) => row.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('');
  return zipOf({
    'xl/workbook.xml': '<workbook><sheet name="Pages" r:id="r"/></workbook>',
    'xl/_rels/workbook.xml.rels': '<Relationship Id="r" Type="a/worksheet" Target="/xl/0.xml"/>',
    'xl/0.xml': `<sheetData>${rows.map((row) => `<row>${cells(row)}</row>`).join('')}</sheetData>`,
  });
}

test.each([
  `url\r\n${A}\r\n\r\n# later\r\n${B}\r\n`,
  `${A} ${B} ${A}?utm_source=x`,
  `${A},${B}`,
  'a.com/1,b.com/2',
  'a.com/1; //b.com/2',
  `See (${A}), or [this](${B}).`,
  `Kettle\t${A}\t${A}.jpg\nMug,${B}`,
  JSON.stringify([A, B]).replaceAll('/', '\\/'),
  `['${A}', '${B}']`,
  sitemap,
])('pasted or dropped: %s', async (text) => {
  const list = { urls: [A, B], sitemaps: [], ignored: [] };
  expect(urlsInText(text)).toEqual(list);
  expect(await inFile(text)).toEqual(list);
});

test.each([[COMMAS], [['https://a.com/Kettle_(red)?b=2&a=1,2', 'http://localhost:8080/a']]])(
  'addresses stay as given: %s',
  async (urls) => expect((await inFile(urls.join('\n'))).urls).toEqual(urls),
);

test('lines with no address are reported', () => {
  const ignored = ['Blue kettle 1.5', 'ftp://a.com/x', 'me@a.com', 'javascript:alert(1)', 'notes.md', '/p/1'];
  expect(urlsInText([...ignored, '---'].join('\n'))).toEqual({ urls: [], sitemaps: [], ignored });
});

const rows = [A, B].map((link) => ({ photo: `${link}/i`, seller_url: `${link}/s`, link }));
test.each([
  ['CSV', `photo,seller_url,link\n${rows.map((row) => Object.values(row).join()).join('\n')}`],
  ['TSV with no header', `Red kettle\t${A}\nBlue mug\t${B}`],
  ['CSV with no header', `${A},Kettle,12.99\n${B},Mug,3.50`],
  ['a title above a list', `Mine, so far\n${A},${B}`],
  ['JSON', JSON.stringify({ items: rows })],
  ['JSONL', jsonl(rows.map((product) => ({ product })))],
  ['a gzipped sitemap', gzipSync(sitemap)],
  [
    'a workbook',
    workbook([
      ['name', 'url'],
      ['Kettle', A],
      ['Mug', B],
    ]),
  ],
  ['a workbook of one column', workbook([['Pages to watch'], [A], [B]])],
  ['a workbook with no header', workbook([[A], [B]])],
])('%s', async (_, content) => expect((await inFile(await content)).urls).toEqual([A, B]));

test('an index gives sitemaps, as does the address of one', () => {
  const index = `<sitemapindex><sitemap><loc>${A}?a=1&amp;b=2</loc></sitemap></sitemapindex>`;
  expect(urlsInText(index)).toEqual({ urls: [], sitemaps: [`${A}?a=1&b=2`], ignored: [] });
  expect(urlsInText('a.com/sitemap.xml').sitemaps).toEqual(['https://a.com/sitemap.xml']);
});

test.each([
  ['{"name":"Kettle"}', 'None of its columns'],
  ['<!doctype html><html></html>', 'web page'],
  [sitemap.slice(0, -30), 'cut off'],
])('refuses %s', (content, message) => expect(inFile(content)).rejects.toThrow(message));

test('refuses too many addresses', () => {
  const text = Array.from({ length: MAX_PAGES + 1 }, (_, at) => `${A}/${at}`).join('\n');
  expect(() => urlsInText(text)).toThrow('more than 200,000');
});
