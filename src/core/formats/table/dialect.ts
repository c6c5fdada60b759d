import { LarderError } from '../../errors.ts';
import type { FormatChoices } from '../format.ts';
import { type Dialect, RowSplitter } from './csv.ts';
import { startOf } from './header.ts';
import { SAMPLE_ROWS } from './layout.ts';
import { commonest, isFilledRow, type Row, textIn } from './row.ts';

/** In order of trust: a comma that splits every row as well as a semicolon does is a decimal comma. */
const SEPARATORS = ['\t', ';', ',', '|'];
const MARKDOWN_RULE = /^\|? ?:?-{3,}:? ?\|/m;
const WORDS_IN_A_CLAUSE = 5;

export type Trial = ReturnType<typeof tryOut>;

/** How the start of a text splits into a table. Refuses one that is none, unless the choices say that it is. */
export function dialectOf(head: string, isWhole: boolean, choices: FormatChoices, pick = bestTrial): Dialect {
  const stated = choices.separator ?? /^"?sep=(.)"?[\r\n]/i.exec(head)?.[1];
  const present = SEPARATORS.filter((separator) => separator === ',' || head.includes(separator));
  const trials = (stated ? [stated] : present).map((separator) => tryOut(separator, head, isWhole));
  const best = pick(trials);
  const { separator, width, rows } = best.regular > 0 ? best : tryOut(stated ?? ',', head, isWhole);
  const isChosen = choices.separator !== undefined || choices.headerLine !== undefined;
  const isMarkdown = separator === '|' && MARKDOWN_RULE.test(head);
  if (isChosen || (!isMarkdown && isTable(rows, width))) return { separator, width };
  throw new LarderError('It is text, but neither JSON nor a table.');
}

export const mostRegular = (trials: readonly Trial[]) =>
  trials.reduce((leader, trial) => (trial.regular > leader.regular ? trial : leader));

/** The commas of a title, with decimal commas, may outnumber the real separator. They do not split the header. */
function bestTrial(trials: readonly Trial[]): Trial {
  const leader = mostRegular(trials);
  const splitsHeader = ({ rows, width, regular }: Trial) => {
    const start = rows.findIndex(({ cells }) => cells.length === width);
    const isUnsplit = leader.rows.find(({ line }) => line === rows[start]?.line)?.cells.length === 1;
    return isUnsplit && regular > 1 && regular === rows.length - start;
  };
  return trials.slice(0, trials.indexOf(leader)).find(splitsHeader) ?? leader;
}

function tryOut(separator: string, text: string, ended: boolean) {
  const source = { text, at: 0, ended, cutOff: false, isFull: !ended };
  const rows: Row[] = [];
  for (const row of new RowSplitter(source, { separator, width: 0 }).rows()) {
    if (isFilledRow(row) && rows.push(row) === SAMPLE_ROWS) break;
  }
  const lengths = rows.map(({ cells }) => cells.length).filter((length) => length > 1);
  const width = commonest(lengths);
  // Quotes that are left in the cells show that the cut was made in the wrong places.
  const regular = rows.filter(({ cells }) => cells.length === width && !cells.some(isMiscut)).length;
  return { separator, width, rows, regular };
}

const isMiscut = (cell: unknown) => /^"[^"]*"[,;\t|]|[,;\t|]"[^"]*$/.test(String(cell));

function isTable(rows: readonly Row[], width: number): boolean {
  const start = startOf(rows);
  const first = start?.header ?? start?.body[0];
  if (!start || !first) return false;
  const { header, body } = start;
  const shareOf = (test: (row: Row) => boolean) => (body.filter(test).length + 1) / (body.length + 1);
  if (header?.cells.length === 1) return true;
  if (shareOf(({ cells }) => cells.length > 1) <= 0.5) return false;
  const regularShare = shareOf(({ cells }) => cells.length === width);
  // Prose puts a space after its commas, has them irregularly, and has clauses between them.
  const isSpaced = first.cells.slice(1).every((cell) => /^(?: |$)/.test(String(cell)));
  const hasClause = header?.cells.some((cell) => textIn(cell).split(' ').length >= WORDS_IN_A_CLAUSE);
  if (isSpaced) return regularShare >= 0.75 && !hasClause;
  return header !== undefined || regularShare >= 0.75;
}
