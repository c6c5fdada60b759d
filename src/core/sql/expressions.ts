/** Enough of a query's structure to tell what each of its columns is computed from. It accepts any text. */

/** Names are in lower case, without their quotes or their table. Strings keep their quotes. A list is a bracket. */
export type Term = string | Term[];

export interface Definition {
  name: string;
  expression: Term[];
  /** The bracket, or the whole query, that it stands in. */
  scope: Term[];
}

const TOKENS = /--.*|\/\*[\s\S]*?\*\/|'(?:[^']|'')*'|(?:"(?:[^"]|"")*"|[\p{L}\p{N}_]+)\.?|::|\S/gu;
const BETWEEN_ITEMS =
  /^(,|;|select|distinct|from|where|group|having|qualify|order|limit|union|except|intersect|using)$/;

export function termsOf(sql: string): Term[] {
  const query: Term[] = [];
  const open = [query];
  for (const token of sql.match(TOKENS) ?? []) {
    if (/^--|^\/\*|.\.$/.test(token)) continue;
    const current = open.at(-1) ?? query;
    if (token === '(') open.push(current[current.push([]) - 1] as Term[]);
    else if (token === ')') open.pop();
    else
      current.push(
        token.startsWith('"') ? token.slice(1, -1).replaceAll('""', '"').toLowerCase() : token.toLowerCase(),
      );
  }
  return query;
}

export function split(terms: Term[], separator: RegExp): Term[][] {
  const parts: Term[][] = [[]];
  for (const term of terms) {
    if (typeof term === 'string' && separator.test(term)) parts.push([]);
    else parts.at(-1)?.push(term);
  }
  return parts;
}

/** Every `expression AS name`, `f(…) name` and `name: expression`, the outer ones first. */
export function definitionsIn(scope: Term[]): Definition[] {
  const own = split(scope, BETWEEN_ITEMS).flatMap((item): Definition[] => {
    const [first, before, last] = [item[0], item.at(-2), item.at(-1)];
    if (typeof first === 'string' && item[1] === ':')
      return [{ name: first, expression: item.slice(2), scope }];
    if (typeof last !== 'string') return [];
    if (before === 'as') return [{ name: last, expression: item.slice(0, -2), scope }];
    return Array.isArray(before) ? [{ name: last, expression: item.slice(0, -1), scope }] : [];
  });
  const inner = scope.flatMap((term, index) =>
    Array.isArray(term) && !/^(try_)?cast$/.test(String(scope[index - 1])) ? definitionsIn(term) : [],
  );
  return [...own, ...inner];
}
