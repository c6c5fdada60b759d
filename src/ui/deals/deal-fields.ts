import type { Column } from '../../core/recipe/columns.ts';

/** The first field that deals need and the columns lack. A recipe may have given its name another type. */
export const lackingField = (columns: readonly Column[]) =>
  (
    [
      { name: 'promotion', type: 'text' },
      { name: 'price', type: 'money' },
    ] as const
  ).find((needed) => !columns.some(({ name, type }) => name === needed.name && type === needed.type));
