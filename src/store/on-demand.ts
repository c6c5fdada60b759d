/**
 * Reading files takes formats, cleaning and proposals, which are most of the store's code.
 * Showing stored items takes none of it, so it is loaded when it is first needed.
 */
export const readingCode = () => import('./reading-code.ts');
