import type { Page } from '../page.ts';

/** Works something out once for each page, however many readers ask for it. */
export function perPage<T extends object>(read: (page: Page) => T): (page: Page) => T {
  const known = new WeakMap<Page, T>();
  return (page) => {
    const value = known.get(page) ?? read(page);
    known.set(page, value);
    return value;
  };
}
