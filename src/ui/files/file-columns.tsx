import { Link } from 'react-router';
import { shiftsOf } from '../../core/journal/parts.ts';
import type { ImportView } from '../../core/views.ts';
import { textColumn, widthFor } from '../shared/column-width.ts';
import type { TableColumn } from '../shared/DataTable.tsx';
import { formatNumber, formatSize, formatTime } from '../shared/format.ts';
import { ORIGINS, scrapeTimeOf, sourcesOf } from './file-words.ts';
import { TALLY_COUNTS } from './TallyFigures.tsx';

const BADGE_WIDTH = 80;

export function fileColumns(collectionId: string, files: readonly ImportView[]): TableColumn<ImportView>[] {
  const text = textColumn(files, 0);
  const number = (id: string, header: string, of: (file: ImportView) => number) => ({
    ...text(id, header, (file) => formatNumber(of(file))),
    numeric: true,
  });
  const badgeRoom = files.reduce((most, file) => Math.max(most, badgesOf(file).length), 0) * BADGE_WIDTH;
  return [
    {
      id: 'name',
      header: 'File',
      width:
        widthFor(
          files.map(({ name }) => name),
          120,
        ) + badgeRoom,
      grows: true,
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
    text('source', 'Source', (file) => sourcesOf(file)),
    text('scraped', 'Scraped (UTC)', scrapeTimeOf),
    text('origin', 'Time from', ({ scraped }) => (scraped ? ORIGINS[scraped.origin].label : '–')),
    // What needs attention comes before the columns that may be out of view.
    number('problems', 'Problems', ({ tally }) => tally.problems),
    number('suspect', 'Suspect', ({ suspect }) => suspect),
    ...TALLY_COUNTS.filter(({ count }) => count !== 'problems').map(({ count, label }) =>
      number(count, label, ({ tally }) => tally[count]),
    ),
    text('imported', 'Imported (UTC)', ({ importedAt }) => formatTime(importedAt)),
    { ...text('size', 'Size', ({ size }) => formatSize(size)), numeric: true },
  ];
}

const badgesOf = (file: ImportView) => [
  ...(file.correction === undefined ? [] : ['correction']),
  ...(shiftsOf(file) ? ['rescaled'] : []),
];
