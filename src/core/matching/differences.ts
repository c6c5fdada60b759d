import { foldCase } from '../clean/words.ts';

/** A stretch of a name. The stretches of a name, joined, are the name. */
export interface NamePart {
  text: string;
  differs: boolean;
}

export const wordsOf = (name: string) =>
  foldCase(name)
    .split(/[\s,()-]+/)
    .filter(Boolean);

/** Both names in stretches, with the words that the other item lacks marked. */
export function nameDifferences(
  a: { name: string; brand?: string },
  b: { name: string; brand?: string },
): [NamePart[], NamePart[]] {
  const parts = (name: string, other: typeof a) => {
    const known = new Set(wordsOf(`${other.brand ?? ''} ${other.name}`));
    return name
      .split(/(\s+)/)
      .map((text) => ({ text, differs: wordsOf(text).some((word) => !known.has(word)) }));
  };
  return [parts(a.name, b), parts(b.name, a)];
}
