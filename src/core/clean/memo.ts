const MAX_ENTRIES = 1 << 16;
const MAX_KEY_LENGTH = 500;

/** Remembers the answers of a pure function, in bounded memory. */
export function memoized<T>(compute: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (text.length > MAX_KEY_LENGTH) return compute(text);
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (answers.size === MAX_ENTRIES) answers.clear();
    // A substring keeps alive the whole chunk of file that it was cut from, and this copy does not.
    const copy = ` ${text}`.slice(1);
    const answer = compute(copy);
    answers.set(copy, answer);
    return answer;
  };
}
