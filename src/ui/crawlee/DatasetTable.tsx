import { storages } from '../../client/storages/this-tab.ts';
import { parseExactly } from '../../core/storages/exact-json.ts';
import { cellText, fieldsOf } from '../../core/storages/records.ts';
import type { StorageInfo } from '../../core/storages/storage.ts';
import type { RawRecord } from '../../core/values.ts';
import { formatNumber } from '../../display/format.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { PAGE_SIZE, useLive, usePagedRows } from '../shared/data.ts';
import { ValueText } from '../shared/values.tsx';
import { showJson } from './show-json.tsx';

const MOST_COLUMNS = 60;

interface Row {
  number: number;
  record: RawRecord;
}

export function DatasetTable({ storage: { id, count } }: { storage: StorageInfo }) {
  const read = async (start: number, wanted: number, fromTheEnd = false) =>
    (await storages.read(id, start, wanted, fromTheEnd)).lines.map(parseExactly);
  const { data: fields = [] } = useLive(`fields ${id}`, async () =>
    fieldsOf([...(await read(0, PAGE_SIZE)), ...(await read(0, PAGE_SIZE, true))]).slice(0, MOST_COLUMNS),
  );
  const rows = usePagedRows(['live', 'records', id], async (start, wanted) =>
    (await read(start, wanted)).map((record, index) => ({ number: start + index + 1, record })),
  );
  const columns: TableColumn<Row>[] = [
    {
      id: ' number',
      header: 'Item',
      numeric: true,
      cell: ({ number, record }) => (
        <button
          type="button"
          className="link"
          title="Show all of it"
          onClick={() => showJson(`Item ${number}`, record)}
        >
          {formatNumber(number)}
        </button>
      ),
    },
    ...fields.map((field) => ({
      id: field,
      header: field,
      wraps: true,
      cell: ({ record }: Row) => <ValueText value={cellText(record, field)?.slice(0, 1000)} type="url" />,
    })),
  ];
  return <DataTable label="Items of the dataset" columns={columns} rowCount={count} {...rows} />;
}
