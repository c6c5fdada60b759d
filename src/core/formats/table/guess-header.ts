/** Corrects the two kinds of header that do not look like one: a row of dates, and one with blank cells. */
import { isValue, MAX_ROWS_ABOVE, startOf, type TableStart } from './header.ts';
import { type Cell, filledCount, isFilled, type Row, textIn } from './row.ts';

const ROWS_BELOW = 50;

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const MONTH = `${anyOf(`
  jan ene gen feb f[eé]v m[aä]r apr avr abr ma[yig] mei jun jui giu jul lug aug ao[uû] ago sep set o[ck]t ott out
  nov d[eé][cz] dic`)}\\p{L}{0,7}\\.?`;
const YEAR = '(?:19|20)\\d\\d';
const IS_YEAR = new RegExp(`^${YEAR}$`);
const DATE = new RegExp(
  `^${anyOf(`
    ${YEAR}[-/]\\d\\d?(?:[-/]\\d\\d?)?  ${YEAR}\\.\\d\\d?\\.\\d\\d?\\.?  ${YEAR}[01]\\d[0-3]\\d
    \\d\\d?[-/.]\\d\\d?[-/.](?:${YEAR}|\\d\\d)  \\d\\d?[-/.]${YEAR}  \\d\\d?\\.\\d\\d?\\.  \\d\\d/\\d\\d
    (?:\\d\\d?\\.?[-\\s]?)?${MONTH}[-\\s']*(?:\\d\\d?,?\\s)?(?:${YEAR}|\\d\\d?)  \\d\\d?\\.?[-\\s]${MONTH}
    ${YEAR}[-\\s]?(?:${MONTH}|[QW]\\d\\d?)`)}(?:[T\\s]\\d\\d?:\\d\\d[\\d:.+Z-]*)?$`,
  'iu',
);
const COLUMN_WORD = new RegExp(
  `(?:^|[^\\p{L}])${anyOf(`
    name title id sku url link product item job description price cost salary rent amount date city category brand
    artikel ware produkt bezeichnung preis nom produit prix nombre producto precio nome produto pre[cç]o prezzo
    naam prijs nazwa cena navn namn pris`)}(?:$|[^\\p{L}])`,
  'iu',
);
const NO_AMOUNT =
  /^(?:[-–?]+|n\/?a|tb[acd]|poa|free|call(?: us)?|negotiable|competitive|on request|sold out)$/i;

/** Undefined if the rows, which must not be blank, are no table. */
export function guessHeader(rows: readonly Row[]): TableStart | undefined {
  const start = startOf(rows);
  const header = headerByDates(rows) ?? partlyBlankHeader(rows, start?.header);
  return header ? { header, body: rows.slice(rows.indexOf(header) + 1) } : start;
}

const isDate = (cell: Cell | undefined) => DATE.test(textIn(cell));
const isAmount = (cell: Cell) => isValue(cell) && !isDate(cell);
const columnWordCount = ({ cells }: Row) => cells.filter((cell) => COLUMN_WORD.test(textIn(cell))).length;
const below = (rows: readonly Row[], row: Row) => rows.slice(rows.indexOf(row) + 1).slice(0, ROWS_BELOW);
const cellsAt = (rows: readonly Row[], column: number) =>
  rows.map(({ cells }) => cells[column] ?? '').filter(isFilled);
const holdsAmounts = (cells: readonly Cell[]) => cells.filter(isAmount).length > cells.length / 2;

/** A row with dates above amounts is the header, or a note such as "Exported, 2024-03-01" above the header. */
function headerByDates(rows: readonly Row[]): Row | undefined {
  const width = filledCount(rows.at(-1) ?? { line: 0, cells: [] });
  for (const row of rows.slice(0, MAX_ROWS_ABOVE)) {
    const columns = dateColumnsOf(row);
    const hasAmounts = row.cells.some((cell, column) => isValue(cell) && !columns.includes(column));
    // Such a row is a record, unless it is a note, which is narrower.
    if (hasAmounts && filledCount(row) >= width) return undefined;
    if (hasAmounts || columns.length === 0) continue;
    const body = below(rows, row);
    const header = startOf(body)?.header;
    const records = header ? below(rows, header) : body;
    const cells = columns.flatMap((column) => cellsAt(records, column));
    if (cells.some(isDate) || !holdsAmounts(cells)) continue;
    const words = header ? columns.flatMap((column) => cellsAt([header], column)).map(textIn) : [];
    const areNames = new Set(words).size === words.length && !words.some((word) => NO_AMOUNT.test(word));
    if (words.length > 0 && areNames) return header;
    if (columns.length > 1 || filledCount(row) >= width) return row;
  }
  return undefined;
}

function dateColumnsOf({ cells }: Row): number[] {
  const where = (test: (cell: Cell) => boolean) =>
    cells.flatMap((cell, column) => (test(cell) ? [column] : []));
  const years = where((cell) => IS_YEAR.test(textIn(cell)));
  const steps = years.slice(1).map((column, at) => Number(cells[column]) - Number(cells[years[at] ?? 0]));
  // Prices may look like years, but seldom like one year after another.
  return steps.length > 0 && steps.every((step) => Math.abs(step) === 1) ? years : where(isDate);
}

/** The row above the fullest one, if that is really the first record, with words in place of its amounts. */
function partlyBlankHeader(rows: readonly Row[], header: Row | undefined): Row | undefined {
  const above = header && rows[rows.indexOf(header) - 1];
  if (!header || !above || above.line !== header.line - 1 || above.cells.some(isValue)) return undefined;
  const names = above.cells.filter(isFilled).map(textIn);
  if (filledCount(above) < 2 || new Set(names).size < names.length) return undefined;
  if (columnWordCount(header) > columnWordCount(above)) return undefined;
  const sample = below(rows, header).filter(
    ({ cells }) => cells[0] !== header.cells[0] || cells[1] !== header.cells[1],
  );
  const isLikeData = header.cells.some((cell, column) => {
    const others = cellsAt(sample, column);
    return others.includes(cell) || (NO_AMOUNT.test(textIn(cell)) && holdsAmounts(others));
  });
  const namesAmounts = above.cells.some(
    (cell, column) => COLUMN_WORD.test(textIn(cell)) && holdsAmounts(cellsAt(sample, column)),
  );
  return isLikeData || (namesAmounts && columnWordCount(header) === 0) ? above : undefined;
}
