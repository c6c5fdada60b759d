import type { Page } from '../page.ts';

/** Works something out once for each page, or each layout of one, however many readers ask for it. */
export function perPage<T extends object, Key extends object = Page>(
  read: (page: Key) => T,
): (page: Key) => T {
  const known = new WeakMap<Key, T>();
  return (page) => {
    const value = known.get(page) ?? read(page);
    known.set(page, value);
    return value;
  };
}
