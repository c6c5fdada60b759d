import type { Row } from '../table/row.ts';
import { columnOf, rowOf } from './references.ts';

/** Stands in a cell in place of the formula's own text, whose numbers could be read as a price. */
export const NOT_COMPUTED = '#NOT COMPUTED (open the workbook in a spreadsheet program and save it)';

const TERM = String.raw`"(?:[^"]|"")*"|\$?[A-Z]{1,3}\$?\d+`;
const TEXT = String.raw`(?:${TERM})(?:\s*&\s*(?:${TERM}))*`;
const HYPERLINK = new RegExp(
  String.raw`^=?\s*HYPERLINK\(\s*(${TEXT})\s*(?:[,;]\s*(?:(${TEXT})\s*\)$|.)|\)$)`,
  'i',
);
const MAX_FORMULA_LENGTH = 8192;

/** The parts of a HYPERLINK() formula, as far as they are made of texts and cells of its own row. */
export function hyperlinkIn(formula: string, row: Row): { address?: string; shown?: string } {
  const [whole, target, label] = (formula.length <= MAX_FORMULA_LENGTH && HYPERLINK.exec(formula)) || [];
  const address = evaluateText(target, row);
  return { address, shown: label === undefined && whole === formula ? address : evaluateText(label, row) };
}

function evaluateText(expression: string | undefined, { line, cells }: Row): string | undefined {
  const parts = expression?.match(new RegExp(TERM, 'gi'))?.map((term) => {
    if (term.startsWith('"')) return term.slice(1, -1).replaceAll('""', '"');
    return rowOf(term) === line ? cells[columnOf(term.toUpperCase()) - 1] : undefined;
  });
  return parts?.every((part) => part !== undefined && part !== NOT_COMPUTED) ? parts.join('') : undefined;
}
