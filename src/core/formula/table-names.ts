/** The tables that a formula looks up in. This needs no parser, which start-up does without. */
import type { Recipe } from '../recipe/schema.ts';

const TOKEN =
  /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|(\blookup(?:_keyword)?\s*\(\s*['"])([^'"]*)(['"])/gi;

export const tablesIn = (formula: string) =>
  [...formula.matchAll(TOKEN)].flatMap(([, , name]) => name?.toLowerCase() ?? []);

export const tablesUsedBy = ({ fields }: Recipe) =>
  Object.values(fields).flatMap(({ formula = '' }) => tablesIn(formula));

export const withTableReplaced = (formula: string, from: string, to: string) =>
  formula.replace(TOKEN, (token, start?: string, name?: string, end?: string) =>
    name?.toLowerCase() === from ? `${start}${to}${end}` : token,
  );
