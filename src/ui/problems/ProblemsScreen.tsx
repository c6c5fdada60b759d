import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import type { ProblemGroup } from '../../core/views.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { formatNumber, labelOf } from '../shared/format.ts';
import { useUrlState } from '../shared/url-state.ts';
import { ValueText } from '../shared/values.tsx';
import { adviceFor } from './advice.ts';
import { ProblemTable } from './ProblemTable.tsx';

const idOf = ({ recipeId, field, reason }: ProblemGroup) => [reason, field, recipeId].join('|');

export function ProblemsScreen() {
  const collection = useCollection();
  const [{ cause }, update] = useUrlState<'cause'>();
  const { data: groups } = useQuery({
    queryKey: [...tablesKey(collection), 'problem-groups'],
    queryFn: () => store.groupProblems(collection.id),
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  if (!groups) return null;
  const selected = groups.find((group) => idOf(group) === cause) ?? groups[0];
  if (!selected) {
    return (
      <Empty title="No problems">
        <p>A record or value that cannot be used is listed here with its line. Nothing is dropped unseen.</p>
      </Empty>
    );
  }

  const columns: TableColumn<ProblemGroup>[] = [
    {
      id: 'reason',
      header: 'Cause',
      width: 240,
      cell: (group) => (
        <button type="button" className="link" onClick={() => update({ cause: idOf(group) })}>
          {labelOf(group.reason)}
        </button>
      ),
    },
    { id: 'count', header: 'Problems', width: 90, numeric: true, cell: ({ count }) => formatNumber(count) },
    {
      id: 'field',
      header: 'Field',
      width: 130,
      cell: ({ field }) => <ValueText value={field} type="text" />,
    },
    {
      id: 'recipe',
      header: 'Recipe',
      width: 150,
      cell: ({ recipeId }) => collection.recipes.find(({ id }) => id === recipeId)?.recipe.name,
    },
    {
      id: 'example',
      header: 'Example',
      width: 240,
      grows: true,
      cell: ({ example }) => <ValueText value={example} type="text" />,
    },
  ];
  return (
    <div className="screen">
      <DataTable
        label="Causes"
        columns={columns}
        {...allRows(groups)}
        fitRows={6}
        isSelected={(group) => group === selected}
      />
      <Fix group={selected} />
      <ProblemTable key={idOf(selected)} filter={{ cause: selected }} count={selected.count} />
    </div>
  );
}

function Fix({ group }: { group: ProblemGroup }) {
  const { id } = useCollection();
  const { text, fix } = adviceFor(group);
  return (
    <div className="notice">
      <p>
        {text}{' '}
        {fix === 'recipe' ? (
          <Link to={`/c/${id}/recipes/${group.recipeId}`}>Edit the recipe</Link>
        ) : (
          <Link to={`/c/${id}/files/${group.importId}`}>Open the file</Link>
        )}
      </p>
    </div>
  );
}
