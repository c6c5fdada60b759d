import type { Import } from './entries.ts';

/** For each source whose files state one currency and no other, that currency. */
export function sourceCurrenciesOf(imports: Iterable<Import>): Map<string, string> {
  const stated = new Map<string, Set<string>>();
  for (const { currencies = [], source } of imports) {
    for (const [own, code] of currencies)
      stated.set(source ?? own, (stated.get(source ?? own) ?? new Set<string>()).add(code));
  }
  return new Map(
    [...stated].flatMap(([source, [code, other]]) => (code && !other ? [[source, code] as const] : [])),
  );
}
