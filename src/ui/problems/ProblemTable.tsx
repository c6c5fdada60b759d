import { store } from '../../client/store.ts';
import { NO_PRODUCT } from '../../core/formats/html/names.ts';
import type { ProblemFilter, ProblemView } from '../../core/views.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { RawLineLink } from '../shared/RawLineLink.tsx';
import { ValueText } from '../shared/values.tsx';

const COLUMNS: TableColumn<ProblemView>[] = [
  { id: 'line', header: 'Raw line', card: 'bare', cell: (problem) => <RawLineLink pointer={problem} /> },
  {
    id: 'reason',
    header: 'Reason',
    wraps: true,
    card: 'bare',
    cell: ({ reason, importId }) => (
      <>
        <ValueText value={reason} type="text" /> {reason === NO_PRODUCT && <PickPrice importId={importId} />}
      </>
    ),
  },
  { id: 'field', header: 'Field', wraps: true, cell: ({ field }) => <ValueText value={field} type="text" /> },
  {
    id: 'text',
    header: 'Text',
    isName: true,
    cell: ({ text }) => <ValueText value={text} type="text" />,
  },
];

function PickPrice({ importId }: Pick<ProblemView, 'importId'>) {
  const { id } = useCollection();
  const pick = async () => (await import('../correct/correct-price.tsx')).correctSavedPrice(id, importId);
  return (
    <button type="button" className="link" onClick={pick}>
      Pick the price
    </button>
  );
}

export function ProblemTable({ filter, count }: { filter: ProblemFilter; count: number }) {
  const collection = useCollection();
  const rows = usePagedRows([...tablesKey(collection), 'problems', filter], (start, limit) =>
    store.listProblems(collection.id, filter, start, limit),
  );
  return <DataTable label="Problems" columns={COLUMNS} rowCount={count} {...rows} />;
}
