import { Link } from 'react-router';
import { changesOf, changesPerField } from '../../core/overview/field-change-queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import type { Row } from '../../core/sql/results.ts';
import type { Value } from '../../core/values.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { countOf, labelOf } from '../shared/format.ts';
import { useUrlState } from '../shared/url-state.ts';
import { ValueText } from '../shared/values.tsx';
import { sqlLink } from '../sql/sql-link.ts';
import { AnswerCard } from './Card.tsx';
import { amountText, dayColumn, itemColumn } from './ItemsCard.tsx';
import { rowsOf, useAnswer } from './use-answer.ts';

const LOADED = 200;
const SHOWN = 8;

export function FieldChangesCard({ slice }: { slice: Slice }) {
  const sql = changesPerField(slice);
  return (
    <AnswerCard
      layout="wide"
      title="Fields that changed"
      sql={sql}
      answer={useAnswer(sql)}
      none="No field changed in these days."
    >
      {(result) => <Fields slice={slice} counts={rowsOf(result)} />}
    </AnswerCard>
  );
}

function Fields({ slice, counts }: { slice: Slice; counts: Row[] }) {
  const [url, update] = useUrlState<'changed'>();
  const chosen = counts.find(({ field }) => field === url.changed) ?? counts[0];
  const field = slice.columns.find(({ name }) => name === chosen?.field);
  return (
    <>
      <div className="row">
        {counts.map((row) => (
          <button
            key={String(row.field)}
            type="button"
            className="button"
            aria-pressed={row === chosen}
            onClick={() => update({ changed: String(row.field) })}
          >
            {labelOf(String(row.field))} <span className="muted">{countOf(Number(row.items), 'item')}</span>
          </button>
        ))}
      </div>
      {field && <Changes key={field.name} slice={slice} field={field} count={Number(chosen?.changes)} />}
    </>
  );
}

function Changes({ slice, field, count }: { slice: Slice; field: Column; count: number }) {
  const collection = useCollection();
  const sql = changesOf(slice, field);
  const { result, error } = useAnswer(`${sql}\nLIMIT ${LOADED}`);
  if (!result) return <p className="muted panel-note">{error?.message ?? 'Working it out…'}</p>;
  return (
    <>
      <DataTable
        label={`Changes of ${wordsFor(field)}`}
        columns={[
          itemColumn(collection),
          sideColumn(field, 'before'),
          sideColumn(field, 'after'),
          dayColumn('observed_at'),
        ]}
        fitRows={SHOWN}
        {...allRows(rowsOf(result))}
      />
      <p className="muted">
        {count > LOADED && `The latest ${LOADED} of `}
        <Link {...sqlLink(collection.id, sql)}>{countOf(count, 'change')}</Link>
      </p>
    </>
  );
}

const sideColumn = ({ type }: Column, side: 'before' | 'after'): TableColumn<Row> => ({
  id: side,
  header: labelOf(side),
  width: 190,
  grows: ['text', 'url', 'json'].includes(type),
  numeric: type === 'money' || type === 'number',
  cell(row) {
    const cell = row[side] ?? null;
    if (type !== 'money' || cell === null)
      return (
        <ValueText type={type} value={type === 'time' && cell ? Date.parse(String(cell)) : (cell as Value)} />
      );
    return (
      <>
        {side === 'after' && row.suspect && <span className="badge">suspect</span>}{' '}
        {amountText(cell, row[`${side}_currency`], row[`${side}_unit`])}
      </>
    );
  },
});
