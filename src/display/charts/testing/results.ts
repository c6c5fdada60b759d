/** A query's result, from its columns' kinds by name. */
export const resultOf = (kinds, rows) => ({
  columns: Object.entries(kinds).map(([name, kind]) => ({ name, kind })),
  rows,
  truncated: false,
});

export const queryOf = (sql = '') => ({ sql, tables: [] });
