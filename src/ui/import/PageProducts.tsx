import type { ImportSummary, PageProduct } from '../../core/judge/summary.ts';
import { formatNumber } from '../../display/format.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { ValueText } from '../shared/values.tsx';

const ROWS_SHOWN = 8;

const COLUMNS: TableColumn<PageProduct>[] = [
  { id: 'name', header: 'Product', isName: true, cell: ({ name }) => <ValueText value={name} type="text" /> },
  { id: 'shop', header: 'Shop', card: 'bare', cell: ({ source }) => source },
  {
    id: 'price',
    header: 'Price',
    numeric: true,
    card: 'bare',
    cell: ({ price }) => <ValueText value={price} type="money" />,
  },
];

/** What was read from saved pages. */
export function PageProducts({ summary: { products, records, rejected } }: { summary: ImportSummary }) {
  if (products.length === 0) return null;
  const isWhole = products.length === records - rejected;
  return (
    <>
      <h3>{isWhole ? 'The products on the pages' : `The first ${formatNumber(products.length)} products`}</h3>
      <DataTable
        label="Products on the pages"
        columns={COLUMNS}
        fitRows={ROWS_SHOWN}
        {...allRows(products)}
      />
      <p className="muted">
        If a price is wrong or missing, you can pick it on its item's page after the import.
      </p>
    </>
  );
}
