/** The search of `search.ts`, in DuckDB's SQL. */
import { quoted } from '../sql/quoted.ts';
import type { Field } from './fields.ts';
import { hasNoLimit, isSearched, PLAIN_FORMS, SEARCHED_WHOLE, tokensOf } from './search.ts';

/** Runs in scripts such as Thai and kana, whose marks are no accents. `strip_accents` would drop them too. */
const WITH_MARKS =
  /(?:(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{sc=Hangul}\p{sc=Common}])[\p{L}\p{M}])+/gu;
const BETWEEN_TOKENS = String.raw`[^\pL\pN]`;

export const textSql = (text: string) =>
  `'${text.replaceAll("'", "''").replaceAll('\0', "' || chr(0) || '")}'`;
export const itemColumn = (name: string) => `items.${quoted(name)}`;

/** Folds only those letters that could be part of the word, to keep the SQL short. */
function foldedSql(sql: string, word: string, keepsMarks = false): string {
  const mayOverlap = (plain: string) =>
    word.includes(plain) || word.startsWith(plain.slice(-1)) || word.endsWith(plain.slice(0, 1));
  const forms = Object.entries(PLAIN_FORMS).filter(([, plain]) => mayOverlap(plain));
  const single = forms.filter(([, plain]) => plain.length === 1);
  const [from, to] = [0, 1].map((side) => textSql(single.map((pair) => pair[side]).join('')));
  const lower = keepsMarks ? `lower(${sql})` : `strip_accents(lower(${sql}))`;
  return forms
    .filter(([, plain]) => plain.length > 1)
    .reduce(
      (inner, [letter, plain]) => `${inner}.replace('${letter}', '${plain}')`,
      single.length > 0 ? `${lower}.translate(${from}, ${to})` : lower,
    );
}

/** `word` is folded. */
export function containsSql(sql: string, word: string): string {
  const marked = word.match(WITH_MARKS) ?? [];
  return [
    `contains(${foldedSql(sql, word)}, ${marked.length > 0 ? `strip_accents(${textSql(word)})` : textSql(word)})`,
    ...marked.map((run) => `contains(lower(${sql}), ${textSql(run)})`),
  ].join(' AND ');
}

export function wordSql(word: string, columns: readonly Field[]): string {
  const names = columns.filter(isSearched).map(({ name }) => name);
  const cut = names.filter((name) => !hasNoLimit(name)).map(itemColumn);
  const whole = ['key', 'source', ...names.filter(hasNoLimit)].map(itemColumn);
  const joined = (parts: string[]) => `concat_ws(' ', ${parts.join(', ')})`;
  const early = containsSql(joined([...whole, ...cut.map((sql) => `left(${sql}, ${SEARCHED_WHOLE})`)]), word);
  const tokens = tokensOf(word);
  if (cut.length === 0 || tokens.length === 0) return early;
  const long = joined(cut.map((sql) => `if(length(${sql}) > ${SEARCHED_WHOLE}, ${sql}, NULL)`));
  const pattern = `(^|${BETWEEN_TOKENS})${tokens.join(`${BETWEEN_TOKENS}+`)}`;
  const folded = foldedSql(long, tokens.join(''), word.match(WITH_MARKS) !== null);
  return `(${early}\n    OR regexp_matches(${folded}, '${pattern}'))`;
}
