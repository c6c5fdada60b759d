import { spreadOf } from './stats.ts';

const EXAMPLES = 3;
const LIST = new Intl.ListFormat('en-GB');

export function listed(names: readonly string[]): string {
  return LIST.format(names.map((name) => `"${name}"`));
}

export function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? one : many}`;
}

export function examplesOf<T>(cases: readonly T[], describe: (item: T) => string): string[] {
  return [...new Set(spreadOf(cases, 10 * EXAMPLES).map(describe))].slice(0, EXAMPLES);
}
