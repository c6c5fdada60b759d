const LIST = new Intl.ListFormat('en-GB');

export function listed(names: readonly string[]): string {
  return LIST.format(names.map((name) => `"${name}"`));
}

export function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? one : many}`;
}
