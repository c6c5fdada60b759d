/** Formulas are JavaScript expressions as jsep reads them, with a few spellings that spreadsheet users expect. */
import jsep from 'jsep';
import { FormulaFault } from './errors.ts';

export type Node = jsep.CoreExpression & { start?: number };

const LONGEST_FORMULA = 1000;

/** Other spellings of operators. */
export const SYNONYMS: Record<string, string> = {
  and: '&&',
  or: '||',
  not: '!',
  '=': '==',
  '===': '==',
  '<>': '!=',
  '!==': '!=',
};

for (const [synonym, operator] of Object.entries(SYNONYMS)) {
  if (operator === '!') jsep.addUnaryOp(synonym);
  else jsep.addBinaryOp(synonym, jsep.binary_ops[operator] ?? 0);
}

/** jsep's nodes have no positions, so these hooks note where each token starts. */
const starts: number[] = [];
jsep.hooks.add('gobble-token', function (token) {
  starts.push(this.index);
  // Left to itself, jsep would skip the next hook after a number.
  if (/[\d.]/.test(this.char)) token.node = this.gobbleNumericLiteral();
  if (token.node || this.char !== '`') return;
  const [quoted, name] =
    /^`((?:[^`]|``)+)`/.exec(this.expr.slice(this.index)) ?? this.throwError('Unclosed `');
  this.index += quoted.length;
  token.node = { type: 'Identifier', name: name?.replaceAll('``', '`') };
});
jsep.hooks.add('after-token', ({ node }) => {
  const start = starts.pop();
  if (node) node.start ??= start;
});

export function parseFormula(formula: string): Node {
  if (formula.length > LONGEST_FORMULA)
    throw new FormulaFault(`it passes the limit of ${LONGEST_FORMULA} characters`, LONGEST_FORMULA);
  starts.length = 0;
  try {
    // Of the same length, so that positions hold. jsep would take these for letters.
    return jsep(
      formula.replace(/('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`)|\s/g, (_, quoted) => quoted ?? ' '),
    ) as Node;
  } catch (error) {
    if (!(error instanceof Error && 'index' in error && 'description' in error)) throw error;
    const description = String(error.description).trim();
    throw new FormulaFault(description.charAt(0).toLowerCase() + description.slice(1), Number(error.index));
  }
}

export function startOf(node: Node): number {
  const first =
    node.type === 'BinaryExpression' ? node.left : node.type === 'ConditionalExpression' && node.test;
  return node.start ?? (first ? startOf(first as Node) : 0);
}

/** A backslash stays, unless it is before a quote or another backslash, so that `'\d'` is a pattern's digit. */
export const textOf = ({ raw }: jsep.Literal) => raw.slice(1, -1).replace(/\\(['"\\])/g, '$1');
