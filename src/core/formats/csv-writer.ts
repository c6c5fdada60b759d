/** Without it, Excel reads the file in the computer's legacy encoding. */
export const BYTE_ORDER_MARK = '\uFEFF';

const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?(?:e[+-]\d+)?$/;
const NEEDS_QUOTES = /^$|[",;\t\r\n]/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export const csvLine = (texts: readonly (string | null)[]) => `${texts.map(field).join(',')}\r\n`;

/** The text that `csvLine` was given for a cell. */
export const withoutFormulaGuard = (cell: string) =>
  cell.startsWith("'") && looksLikeFormula(cell.slice(1)) ? cell.slice(1) : cell;

const looksLikeFormula = (text: string) => FORMULA.test(text) && !NEGATIVE_NUMBER.test(text);

function field(text: string | null): string {
  if (text === null) return '';
  const inert = looksLikeFormula(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
