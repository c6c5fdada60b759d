const MAX_ENTRIES = 1 << 16;
const MAX_KEY_LENGTH = 500;

/** Remembers the answers of a pure function, in bounded memory. */
export function memoized<T>(compute: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  let hits = 0;
  let rest = 0;
  return (text) => {
    if (rest > 0) rest--;
    if (rest > 0 || text.length > MAX_KEY_LENGTH) return compute(text);
    const known = answers.get(text);
    if (known !== undefined) {
      hits++;
      return known;
    }
    if (answers.size === MAX_ENTRIES) {
      // Remembering texts that never repeat, such as each record's own time, costs more than it saves.
      if (hits < MAX_ENTRIES / 4) rest = MAX_ENTRIES * 8;
      hits = 0;
      answers.clear();
    }
    // A substring keeps alive the whole chunk of file that it was cut from, and this copy does not.
    const copy: string = JSON.parse(JSON.stringify(text));
    const answer = compute(copy);
    answers.set(copy, answer);
    return answer;
  };
}
