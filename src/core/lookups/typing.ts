const TOKEN = /(['"`])((?:\\.|(?!\1)[^\\])*)(\1)?|(\blookup(?:_keyword)?\s*)?\(|\S/gi;

/**
 * For the start of a formula that ends where a lookup names its table, or else a column of `table`. `typed` is what
 * stands after the opening quote, if there is one.
 */
export function lookupArgumentAt(start: string): { table?: string; typed?: string } | undefined {
  const calls: { isLookup: boolean; place: number; isBlank: boolean; table?: string }[] = [];
  let typed: string | undefined;
  for (const [token, quote, text, closing, lookup] of start.matchAll(TOKEN)) {
    const call = calls.at(-1);
    if (quote && !closing && quote !== '`') typed = text;
    else if (call && token === ',') Object.assign(call, { place: call.place + 1, isBlank: true });
    else if (call) Object.assign(call, { isBlank: false, table: call.table ?? text?.toLowerCase() });
    if (!quote && token.endsWith('('))
      calls.push({ isLookup: lookup !== undefined, place: 0, isBlank: true });
    if (token === ')') calls.pop();
  }
  const { isLookup, isBlank, place, table = '' } = calls.at(-1) ?? {};
  if (!isLookup || !isBlank || place === 1) return undefined;
  return place === 0 ? { typed } : { table, typed };
}
