import type { ReactNode } from 'react';
import type { Preview } from '../../core/intake.ts';
import type { Reading } from '../../core/recipe/reading.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { countOf, formatNumber, formatTime } from '../../display/format.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { layoutOf, ValueText } from '../shared/values.tsx';

type Row = Preview['rows'][number];

export function PreviewRows({
  shown,
  fitRows,
  only,
  children,
}: {
  shown: Preview | undefined;
  fitRows?: number;
  /** The fields to show beside the key. By default it shows all, with the source and the time. */
  only?: string[];
  children?: ReactNode;
}) {
  return (
    <div className="preview-rows">
      <div className="row">
        <strong>Preview</strong>
        <span className="muted" role="status">
          {shown ? summaryOf(shown) : 'Reading…'}
        </span>
        {children}
      </div>
      <DataTable
        label="Cleaned rows"
        fitRows={fitRows}
        columns={shown ? chosen(columnsOf(shown.recipe), only) : []}
        {...allRows(shown?.rows ?? [])}
      />
    </div>
  );
}

const chosen = (columns: TableColumn<Row>[], only: string[] | undefined) =>
  only ? ['key', ...only].flatMap((name) => columns.find(({ id }) => id === name) ?? []) : columns;

function summaryOf({ sampled: { records, items, rejected, unreadable } }: Preview): string {
  return [
    `A sample of ${countOf(records, 'record')} gives ${countOf(items, 'item')}`,
    ...(rejected > 0 ? [`${formatNumber(rejected)} rejected`] : []),
    ...[...unreadable].map(([field, count]) => `${formatNumber(count)} unreadable in ${field}`),
  ].join(' · ');
}

function columnsOf(recipe: Recipe): TableColumn<Row>[] {
  const ofReading = (cell: (reading: Reading) => ReactNode) => (row: Row) =>
    'key' in row ? cell(row) : null;
  return [
    {
      id: 'key',
      header: `key: ${recipe.key.join(' | ')}`,
      isName: true,
      cell: (row) =>
        'key' in row ? (
          <ValueText value={row.key} type="text" />
        ) : (
          <span className="rise" title={row.rejected.text}>
            {[row.rejected.reason, row.rejected.field].filter(Boolean).join(': ')}
          </span>
        ),
    },
    { id: 'source', header: 'source', wraps: true, cell: ofReading(({ source }) => source) },
    { id: 'observed_at', header: 'time (UTC)', cell: ofReading(({ time }) => formatTime(time)) },
    ...Object.entries(recipe.fields).flatMap(([name, { type }], index) =>
      // A key of one field is already in the first column.
      recipe.key.length === 1 && recipe.key[0] === name
        ? []
        : {
            id: name,
            header: name,
            ...layoutOf(type),
            cell: ofReading(({ values, flaws }) => {
              const flaw = flaws.find(({ field }) => field === name);
              if (!flaw) return <ValueText value={values[index]} type={type} />;
              return (
                <s className="rise" title={`${flaw.reason}: ${flaw.text}`}>
                  {flaw.text}
                </s>
              );
            }),
          },
    ),
  ];
}
