import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import type { ProblemGroup, SuspectGroup } from '../../core/views.ts';
import { formatNumber, labelOf } from '../../display/format.ts';
import { useAmounts } from '../item/use-amounts.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { ValueText } from '../shared/values.tsx';
import { adviceFor } from './advice.ts';
import { DOUBTS } from './doubts.ts';
import { ProblemTable } from './ProblemTable.tsx';
import { SuspectTable } from './SuspectTable.tsx';

/** A row of the table of causes. */
interface Cause {
  id: string;
  label: string;
  field: string | null;
  /** Undefined for suspect prices, which are judged across recipes. */
  recipeId?: string;
  example: string;
  group: ProblemGroup | SuspectGroup;
}

function causeOf(
  group: ProblemGroup | SuspectGroup,
  { followed, words, format }: ReturnType<typeof useAmounts>,
): Cause {
  if ('doubt' in group) {
    const { doubt, example } = group;
    const label = `Suspect ${words}: ${DOUBTS[doubt].label.toLowerCase()}`;
    return {
      id: doubt,
      label,
      field: followed?.name ?? null,
      example: `${example.title}: ${format(example.price)}`,
      group,
    };
  }
  const { reason, field, recipeId, example } = group;
  return { id: [reason, field, recipeId].join('|'), label: labelOf(reason), field, recipeId, example, group };
}

export function ProblemsScreen() {
  const collection = useCollection();
  const [{ cause }, update] = useUrlState<'cause'>();
  const amounts = useAmounts();
  const { data: groups } = useQuery({
    queryKey: [...tablesKey(collection), 'causes'],
    queryFn: async () =>
      (await Promise.all([store.groupProblems(collection.id), store.groupSuspects(collection.id)])).flat(),
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  if (!groups) return null;
  const causes = groups.map((group) => causeOf(group, amounts));
  const selected = causes.find(({ id }) => id === cause) ?? causes[0];
  if (!selected) {
    return (
      <Empty title="No problems">
        <p>
          A record or value that cannot be used is listed here with its line
          {amounts.followed && `, and so is a suspect ${amounts.words}`}. Nothing is dropped unseen.
        </p>
      </Empty>
    );
  }

  const columns: TableColumn<Cause>[] = [
    {
      id: 'reason',
      header: 'Cause',
      isName: true,
      cell: ({ id, label }) => (
        <button type="button" className="link" onClick={() => update({ cause: id })}>
          {label}
        </button>
      ),
    },
    {
      id: 'count',
      header: 'Count',
      numeric: true,
      cell: ({ group }) => formatNumber(group.count),
    },
    {
      id: 'field',
      header: 'Field',
      wraps: true,
      cell: ({ field }) => <ValueText value={field} type="text" />,
    },
    {
      id: 'recipe',
      header: 'Recipe',
      wraps: true,
      cell: ({ recipeId }) => (
        <ValueText value={collection.recipes.find(({ id }) => id === recipeId)?.recipe.name} type="text" />
      ),
    },
    {
      id: 'example',
      header: 'Example',
      wraps: true,
      cell: ({ example }) => <ValueText value={example} type="text" />,
    },
  ];
  const { group } = selected;
  return (
    <div className="screen">
      <DataTable
        label="Causes"
        columns={columns}
        {...allRows(causes)}
        fitRows={6}
        isSelected={(row) => row === selected}
      />
      {'doubt' in group ? (
        <Suspects key={selected.id} group={group} />
      ) : (
        <Problems key={selected.id} group={group} />
      )}
    </div>
  );
}

function Problems({ group }: { group: ProblemGroup }) {
  const { id } = useCollection();
  const { text, fix } = adviceFor(group);
  return (
    <>
      <p className="notice">
        {text}{' '}
        {fix === 'recipe' ? (
          <Link to={`/c/${id}/recipes/${group.recipeId}`}>Edit the recipe</Link>
        ) : (
          <Link to={`/c/${id}/files/${group.importId}`}>Open the file</Link>
        )}
      </p>
      <ProblemTable filter={{ cause: group }} count={group.count} />
    </>
  );
}

function Suspects({ group: { doubt, count, example } }: { group: SuspectGroup }) {
  const { id } = useCollection();
  const { words } = useAmounts();
  return (
    <>
      <p className="notice">
        These {words === 'price' ? 'prices' : 'amounts'} are kept, but left out of lows, highs, moves and
        alerts. {DOUBTS[doubt].advice} Clear one that is real, and it counts again.{' '}
        {doubt === 'out-of-bounds' && (
          <Link to={`/c/${id}/recipes/${example.recipeId}`}>Edit the recipe</Link>
        )}
        {doubt === 'conflict' && <Link to={`/c/${id}/files/${example.importId}`}>Open the file</Link>}
      </p>
      <SuspectTable filter={{ doubt }} count={count} />
    </>
  );
}
