import { Link, useNavigate } from 'react-router';
import type { Row } from '../../core/sql/results.ts';
import type { Block, ListColumn } from '../../display/cards/card.ts';
import { Chart } from '../charts/Chart.tsx';
import { Notices } from '../health/HealthNotices.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { LinkedText, linkTo } from '../shared/LinkedText.tsx';

const TEXT_CLASSES = { sentence: 'sentence', note: 'muted', empty: 'muted' };

const COLUMN_LAYOUTS: Record<ListColumn['kind'], Partial<TableColumn<Row>>> = {
  name: { isName: true },
  source: { wraps: true, card: 'bare' },
  text: { wraps: true },
  number: { numeric: true },
  day: { card: 'bare' },
};

export const tableColumnOf = ({ id, header, kind, cell }: ListColumn): TableColumn<Row> => ({
  id,
  header,
  ...COLUMN_LAYOUTS[kind],
  cell: (row) => <LinkedText text={cell(row)} />,
});

export function CardBlock({ block }: { block: Block }) {
  const { id } = useCollection();
  const navigate = useNavigate();
  switch (block.kind) {
    case 'notice':
      return <Notices notices={[block]} />;
    case 'figures':
      return (
        <dl className="figures">
          {block.figures.map(({ label, text, sql }) => (
            <div key={sql}>
              <dt>{label}</dt>
              <dd>
                <Link {...linkTo(id, { sql })} title="See the rows and their SQL">
                  {text}
                </Link>
              </dd>
            </div>
          ))}
        </dl>
      );
    case 'list':
      return (
        <DataTable
          label={block.label}
          columns={block.columns.map(tableColumnOf)}
          fitRows={block.rows.length}
          {...allRows(block.rows)}
        />
      );
    case 'chart': {
      const { label, options, atWidth, legend, targetOf, targetLabel, seriesField } = block;
      const onPick =
        targetOf &&
        ((datum: unknown) => {
          const link = linkTo(id, targetOf(datum));
          navigate(link.to, link);
        });
      return <Chart {...{ label, options, atWidth, legend, onPick, seriesField }} pickLabel={targetLabel} />;
    }
    default:
      return (
        <p className={TEXT_CLASSES[block.kind]}>
          <LinkedText text={block.text} />
        </p>
      );
  }
}
