import { labelOf, says } from '../../propose/labels.ts';
import { addressesIn, addressOf, isComment } from './addresses.ts';
import { isSitemap } from './sitemap.ts';

const SAMPLE_LINES = 100;
/** Words, a name or an amount, and so not the rest of an address that has commas in it. */
const OWN_CELL = /\s|^\p{Lu}\p{Ll}+$|^\d+\.\d\d$/u;

const cellsIn = (line: string) => line.split(/[,;\t|]/).map((cell) => cell.replaceAll('"', '').trim());
const isWide = (cells: string[]) => cells.filter(Boolean).length > 1;
const isOther = (cell: string) => cell !== '' && addressesIn(cell).length === 0;

/** Whether a text starts as records do, of which one column counts, and not as a list, of which all does. */
export function isTable(head: string): boolean {
  if (isSitemap(head) || /^\s*\[\s*["']/.test(head)) return false;
  // The readers of records also say what is wrong with a web page or other XML.
  if (/^\s*(?:\{|\[\s*\{|<(?!https?:))/.test(head)) return true;
  const lines = head.split(/[\r\n]+/, SAMPLE_LINES).filter((line) => !isComment(line));
  const rows = lines.map(cellsIn);
  const body = rows.filter((cells) => cells.some(addressOf));
  const [first] = body;
  if (!first || !body.some(isWide)) return false;

  const above = rows.slice(0, rows.indexOf(first)).filter(isWide);
  const namesLinks = above.flat().some((cell) => says(labelOf(cell), 'url', 'image'));
  if (above.length > 0) return namesLinks || body.some((cells) => cells.some(isOther));
  const hasOwnCell = (cells: string[]) => cells.some((cell) => isOther(cell) && OWN_CELL.test(cell));
  return body.every(({ length }) => length === first.length) && body.some(hasOwnCell);
}
