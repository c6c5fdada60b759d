/** A table of test cases, one on each line, with `=>` between its columns. */
export const rows = (table: string) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' => '));
