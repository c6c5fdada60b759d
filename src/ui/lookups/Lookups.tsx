import './lookups.css';
import { useQuery } from '@tanstack/react-query';
import { Ellipsis, Table2 } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import { fieldsUsing, refuseInUse } from '../../core/lookups/fields.ts';
import type { StoredLookup } from '../../core/lookups/schema.ts';
import type { Cell } from '../../core/lookups/table.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { Picker } from '../import/PickFiles.tsx';
import { ask, askForName, attempt, confirmLoss } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { PAGE_SIZE, useCollection, usePagedRows } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { Menu } from '../shared/Menu.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { keepLookup } from './keep-lookup.tsx';
import { lookupColumns } from './lookup-columns.tsx';
import { UseInField } from './UseInField.tsx';

/** With a `name`, the file replaces that table. */
export function PickLookup({ name }: { name?: string }) {
  const [{ id }, navigate] = [useCollection(), useNavigate()];
  const keep = ([file]: File[]) =>
    file && attempt('The table was not kept', () => keepLookup({ target: { id }, file, name }, navigate));
  return (
    <Picker className="button" input={{}} onPick={keep}>
      {name ? (
        'Replace'
      ) : (
        <>
          <Table2 /> Add a table of my own
        </>
      )}
    </Picker>
  );
}

/** The user's own tables, and the rows of the one that is open. */
export function Lookups() {
  const { lookups, recipes } = useCollection();
  const [{ table }] = useUrlState<'table'>();
  if (lookups.length === 0) return null;
  const open = lookups.find(({ name }) => name === table);
  const columns: TableColumn<StoredLookup>[] = [
    {
      id: 'name',
      header: 'Table of my own',
      isName: true,
      cell: ({ name }) => <Link to={{ search: name === table ? '' : `table=${name}` }}>{name}</Link>,
    },
    { id: 'rows', header: 'Rows', numeric: true, cell: ({ rowCount }) => formatNumber(rowCount) },
    {
      id: 'file',
      header: 'From',
      wraps: true,
      cell: ({ fileName, table: sheet }) => (sheet ? `${fileName}, ${sheet}` : fileName),
    },
    {
      id: 'used',
      header: 'Used by',
      wraps: true,
      cell: ({ name }) => fieldsUsing(recipes, name).join(', ') || 'No field yet',
    },
  ];
  return (
    <section className="lookups" aria-label="My own tables">
      <DataTable
        label="Tables of my own"
        columns={columns}
        fitRows={5}
        isSelected={(row) => row === open}
        {...allRows(lookups)}
      />
      {open && <LookupDetail key={JSON.stringify(open)} lookup={open} />}
    </section>
  );
}

function LookupDetail({ lookup }: { lookup: StoredLookup }) {
  const { id, recipes } = useCollection();
  const navigate = useNavigate();
  const [, update] = useUrlState<'table'>();
  const { name, fileName, rowCount } = lookup;
  const { data: firstRows, error } = useQuery({
    queryKey: ['live', 'lookup', id, lookup],
    queryFn: () => store.lookupRows(id, name, 0, PAGE_SIZE),
  });

  const query = sqlLink(id, `SELECT * FROM ${name}`);
  const rename = () =>
    askForName({
      title: `Rename the table ${name}`,
      action: 'Rename',
      initial: name,
      save: (to) => store.renameLookup(id, name, to).then(() => update({ table: to.toLowerCase() })),
    });
  const remove = () =>
    attempt('The table was not deleted', async () => {
      refuseInUse(recipes, name);
      const loss = `Its ${countOf(rowCount, 'row')} and Larder's copy of ${fileName} are deleted, and queries that name it stop working.`;
      if (await confirmLoss(`Delete the table ${name}?`, loss, 'Delete')) await store.deleteLookup(id, name);
    });
  const save = () =>
    attempt('Nothing was saved', async () => download(await store.lookupFile(id, name), fileName));
  async function addField() {
    const recipeId = await ask<string>((reply) => <UseInField {...{ lookup, recipes, reply }} />);
    if (recipeId) navigate(`/c/${id}/recipes/${recipeId}`);
  }

  return (
    <>
      <div className="row">
        <h3>{name}</h3>
        <div className="row push">
          <button
            type="button"
            className="button primary"
            disabled={recipes.length === 0}
            title={recipes.length === 0 ? 'Import a scrape first' : undefined}
            onClick={addField}
          >
            Use in a field
          </button>
          <PickLookup name={name} />
          <Menu
            title="Table actions"
            label={<Ellipsis />}
            actions={[
              { label: 'Open in SQL', run: () => navigate(query.to, { state: query.state }) },
              { label: 'Rename table', run: rename },
              { label: 'Download its file', run: save },
              { label: 'Delete table', danger: true, run: remove },
            ]}
          />
        </div>
      </div>
      {error && (
        <p className="notice error" role="alert">
          {messageOf(error)}
        </p>
      )}
      {firstRows && <LookupRows lookup={lookup} firstRows={firstRows} />}
    </>
  );
}

function LookupRows({ lookup, firstRows }: { lookup: StoredLookup; firstRows: Cell[][] }) {
  const { id } = useCollection();
  const rows = usePagedRows(
    ['lookup', id, lookup],
    (start, count) => store.lookupRows(id, lookup.name, start, count),
    firstRows,
  );
  return (
    <DataTable
      label={`Rows of ${lookup.name}`}
      columns={lookupColumns(lookup.columns)}
      fitRows={8}
      rowCount={lookup.rowCount}
      {...rows}
    />
  );
}
