/** Field names within a formula. This needs no parser, which start-up does without. */
const NAME = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$]*`;
const PLAIN = new RegExp(`^(?!(?:true|false|null|this|and|or|not)$)${NAME}$`, 'u');
const TOKEN = new RegExp(
  String.raw`'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\d[\w.]*|${NAME}\s*\(|(${NAME})|\x60((?:[^\x60]|\x60\x60)+)\x60`,
  'gu',
);

export const inFormula = (name: string) => (PLAIN.test(name) ? name : `\`${name.replaceAll('`', '``')}\``);

export function withNameReplaced(formula: string, from: string, to: string): string {
  return formula.replace(TOKEN, (token, plain?: string, quoted?: string) =>
    (plain ?? quoted?.replaceAll('``', '`'))?.toLowerCase() === from.toLowerCase() ? inFormula(to) : token,
  );
}

/** In lower case. */
export const namesIn = (formula: string): string[] =>
  [...formula.matchAll(TOKEN)].flatMap(
    ([, plain, quoted]) =>
      (plain && PLAIN.test(plain) ? plain : quoted?.replaceAll('``', '`'))?.toLowerCase() ?? [],
  );
