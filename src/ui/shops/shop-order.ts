/** The user's own shop, and then the others by name. */
export const inShopOrder = (sources: Iterable<string>, ownSource: string | undefined) =>
  [...new Set(sources)].sort(
    (a, b) => Number(b === ownSource) - Number(a === ownSource) || a.localeCompare(b),
  );
