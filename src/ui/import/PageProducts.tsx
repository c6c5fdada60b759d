import type { Preview } from '../../core/intake.ts';
import type { Reading } from '../../core/recipe/reading.ts';
import { formatNumber } from '../../display/format.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { ValueText } from '../shared/values.tsx';

type Row = Preview['rows'][number];

const ROWS_SHOWN = 8;

/** What was read from saved pages. */
export function PageProducts({ preview: { recipe, rows, sampled } }: { preview: Preview }) {
  const names = Object.keys(recipe.fields);
  const field = ({ values }: Reading, name: string) => values[names.indexOf(name)];
  const columns: TableColumn<Row>[] = [
    {
      id: 'name',
      header: 'Product',
      isName: true,
      cell: (row) =>
        'key' in row ? (
          <ValueText value={field(row, 'name') ?? row.key} type="text" />
        ) : (
          <span className="rise">{row.rejected.reason}</span>
        ),
    },
    { id: 'shop', header: 'Shop', card: 'bare', cell: (row) => 'key' in row && row.source },
    {
      id: 'price',
      header: 'Price',
      numeric: true,
      card: 'bare',
      cell: (row) =>
        'key' in row && <ValueText value={field(row, 'price')} type={recipe.fields.price?.type ?? 'money'} />,
    },
  ];
  return (
    <>
      <DataTable label="Products on the pages" columns={columns} fitRows={ROWS_SHOWN} {...allRows(rows)} />
      <p className="muted">
        {sampled.records > rows.length && `These are ${formatNumber(rows.length)} of the products. `}
        If a price is wrong or missing, you can pick it on its item's page after the import.
      </p>
    </>
  );
}
