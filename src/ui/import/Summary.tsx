import { lazy, Suspense } from 'react';
import { DAY } from '../../core/days.ts';
import { describeShape } from '../../core/formats/shapes/describe-shape.ts';
import type { FileSet } from '../../core/intake.ts';
import type { DoubtfulRow, ImportSummary } from '../../core/judge/summary.ts';
import { countOf, formatDay, formatMoney, formatNumber } from '../../display/format.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { ValueText } from '../shared/values.tsx';

const ScrapeTimeline = lazy(() => import('./ScrapeTimeline.tsx'));

const NAMED = 4;
const lists = new Intl.ListFormat('en-GB');

const listOf = (names: string[], noun: string, many?: string) =>
  names.length > NAMED ? countOf(names.length, noun, many) : lists.format(names);

interface Props {
  summary: ImportSummary | undefined;
  fileSets: Pick<FileSet, 'recipe' | 'incomingFiles'>[];
  /** A question is open, so records may be rejected only because it has no answer yet. */
  isPending: boolean;
}

/** The result in words, and its scrapes on a timeline. */
export function Summary({ summary, fileSets, isPending }: Props) {
  const shapes = fileSets.flatMap(({ incomingFiles: [first] }) =>
    first?.shape ? describeShape(first.shape) : [],
  );
  const details = [
    summary &&
      summary.rejected > 0 &&
      !isPending &&
      `${countOf(summary.rejected, 'record is', 'records are')} rejected.`,
    ...fileSets.flatMap(({ incomingFiles: [first] }) =>
      first && first.tables.length > 1
        ? `Of ${first.tables.length} tables or sheets, only ${first.table} is read.`
        : [],
    ),
    shapes.length > 0 && `Read as ${lists.format([...new Set(shapes)])}.`,
  ].filter(Boolean);
  const days = new Set(summary?.sources.flatMap(({ days }) => days.map(([day]) => day)));
  return (
    <section className="import-summary" aria-label="Result">
      <p className="lead" aria-live="polite" tabIndex={-1} data-autofocus>
        {!summary
          ? 'Reading…'
          : isPending && summary.items === 0
            ? 'Larder needs an answer before it can read this.'
            : sentenceOf(summary, fileSets)}
      </p>
      {details.length > 0 && <p className="muted">{details.join(' ')}</p>}
      {summary && summary.scrapes > 1 && days.size > 1 && (
        <Suspense>
          <ScrapeTimeline sources={summary.sources} />
        </Suspense>
      )}
    </section>
  );
}

function sentenceOf(
  { isWhole, records, scrapes, items, sources, currencies }: ImportSummary,
  fileSets: Props['fileSets'],
): string {
  if (fileSets.length === 0) return 'Nothing new would be imported.';
  if (items === 0) return 'No items: every record would be rejected.';
  const days = sources.flatMap((source) =>
    [source.days[0], source.days.at(-1)].flatMap((entry) => entry?.[0] ?? []),
  );
  const [first, last] = [days.reduce((a, b) => Math.min(a, b)), days.reduce((a, b) => Math.max(a, b))].map(
    (day) => formatDay(day * DAY),
  );
  const columns = new Set(fileSets.flatMap(({ recipe }) => recipe.fields.price?.from ?? []));
  const from =
    columns.size === 0
      ? 'by a formula'
      : `from the ${columns.size === 1 ? 'column' : 'columns'} ${listOf([...columns], 'column')}`;
  const codes = currencies.filter(Boolean);
  const files = fileSets.flatMap(({ incomingFiles }) => incomingFiles);
  const arePages = files.every(({ format }) => format?.kind === 'html');
  const how = arePages ? '' : ` ${from}`;
  const priced =
    codes.length > 0
      ? `priced in ${listOf(codes, 'currency', 'currencies')}${how}`
      : `priced${how}, in no stated currency`;
  const what = arePages ? countOf(files.length, 'saved page') : countOf(scrapes, 'scrape');
  const named =
    sources.length > 1
      ? ` of ${listOf(
          sources.map(({ name }) => name),
          'source',
        )}`
      : '';
  const when = first === last ? `on ${first}` : `from ${first} to ${last}`;
  return `${isWhole ? '' : `In the first ${countOf(records, 'record')}: `}${what}${named} ${when}, ${countOf(items, 'item')}, ${currencies.length > 0 ? priced : 'with no prices'}.`;
}

const text = (value: string) => <ValueText value={value || null} type="text" />;

function describeValue(value: DoubtfulRow['value']): string {
  if (typeof value === 'string') return value;
  return formatMoney(value.price) + (value.before ? `, after ${formatMoney(value.before)}` : '');
}

const DOUBT_COLUMNS: TableColumn<DoubtfulRow>[] = [
  { id: 'doubt', header: 'Doubt', wraps: true, card: 'bare', cell: ({ doubt }) => text(doubt) },
  { id: 'value', header: 'Value', wraps: true, cell: ({ value }) => text(describeValue(value)) },
  { id: 'item', header: 'Item', isName: true, cell: ({ item }) => text(item) },
  {
    id: 'line',
    header: 'Where',
    wraps: true,
    card: 'bare',
    cell: ({ file, line }) => text(line === undefined ? file : `${file}, line ${formatNumber(line)}`),
  },
];

export function DoubtfulRows({ rows }: { rows: DoubtfulRow[] }) {
  if (rows.length === 0) return null;
  return (
    <>
      <h3>The most doubtful rows</h3>
      <DataTable label="Doubtful rows" columns={DOUBT_COLUMNS} fitRows={rows.length} {...allRows(rows)} />
    </>
  );
}
