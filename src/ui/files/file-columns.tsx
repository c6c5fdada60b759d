import { Link } from 'react-router';
import { shiftsOf } from '../../core/journal/parts.ts';
import type { ImportView } from '../../core/views.ts';
import { formatNumber, formatSize, formatTime } from '../../display/format.ts';
import type { TableColumn } from '../shared/DataTable.tsx';
import { ORIGINS, scrapeTimeOf, sourcesOf } from './file-words.ts';
import { TALLY_COUNTS } from './TallyFigures.tsx';

const text = (id: string, header: string, cell: (file: ImportView) => string) => ({ id, header, cell });

const number = (id: string, header: string, of: (file: ImportView) => number) => ({
  ...text(id, header, (file) => formatNumber(of(file))),
  numeric: true,
});

const DETAIL = { card: 'hidden' } as const;

export function fileColumns(collectionId: string): TableColumn<ImportView>[] {
  return [
    {
      id: 'name',
      header: 'File',
      isName: true,
      cell: (file) => (
        <>
          <Link to={`/c/${collectionId}/files/${file.id}`} title={file.name} replace>
            {file.name}
          </Link>
          {badgesOf(file).map((badge) => (
            <span key={badge} className="badge file-badge">
              {badge}
            </span>
          ))}
        </>
      ),
    },
    { ...text('source', 'Source', (file) => sourcesOf(file)), wraps: true, card: 'bare' },
    { ...text('scraped', 'Scraped (UTC)', scrapeTimeOf), card: 'bare' },
    {
      ...text('origin', 'Time from', ({ scraped }) => (scraped ? ORIGINS[scraped.origin].label : '–')),
      ...DETAIL,
    },
    // What needs attention comes before the columns that may be out of view.
    number('problems', 'Problems', ({ tally }) => tally.problems),
    number('suspect', 'Suspect', ({ suspect }) => suspect),
    ...TALLY_COUNTS.filter(({ count }) => count !== 'problems').map(({ count, label }) => ({
      ...number(count, label, ({ tally }) => tally[count]),
      ...(count !== 'read' && DETAIL),
    })),
    { ...text('imported', 'Imported (UTC)', ({ importedAt }) => formatTime(importedAt)), ...DETAIL },
    { ...text('size', 'Size', ({ size }) => formatSize(size)), numeric: true, ...DETAIL },
  ];
}

const badgesOf = (file: ImportView) => [
  ...(file.correction === undefined ? [] : ['correction']),
  ...(shiftsOf(file) ? ['rescaled'] : []),
];
