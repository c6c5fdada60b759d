import { useState } from 'react';
import { readTime } from '../../core/clean/time.ts';
import { contextOf, type ImportReview, type IncomingFile } from '../../core/intake.ts';
import { haveTimes } from '../../core/judge/dates.ts';
import { sourceSetFor, timeOfFile } from '../../core/recipe/file-place.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { formatTime } from '../../display/format.ts';
import { TextSetting } from '../recipe/inputs.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { ValueText } from '../shared/values.tsx';

type Decided = ImportReview['fileSets'][number]['files'][number];

export interface DroppedFile extends Decided {
  incoming: IncomingFile;
  recipe: Recipe;
}

interface Props {
  rows: DroppedFile[];
  onChange(incoming: IncomingFile, settings: Pick<IncomingFile['settings'], 'source' | 'time'>): void;
}

const STATES = { new: '', repeat: 'Imported before', undecided: 'Needs an answer', 'left out': 'Left out' };

/** Each file's source and time, which the user may set. */
export function DroppedFiles({ rows, onChange }: Props) {
  const [badTime, setBadTime] = useState<string>();
  const contextIn = ({ incoming, settings }: DroppedFile) => contextOf({ ...incoming, settings });

  function timeOf(row: DroppedFile): string {
    const { time, date } = row.settings;
    if (time === undefined && haveTimes(row.recipe, row.incoming.sample)) return 'In its records';
    const origin = time !== undefined ? 'as set' : date ? `from its ${date.from}` : 'when it was saved';
    return `${formatTime(timeOfFile(contextIn(row), row.recipe) ?? row.incoming.file.lastModified)}, ${origin}`;
  }

  function setTime(incoming: IncomingFile, text: string | undefined) {
    const time = readTime(text);
    setBadTime(time === undefined ? text : undefined);
    if (time !== undefined)
      onChange(incoming, { time: time === null ? undefined : new Date(time).toISOString() });
  }

  const columns: TableColumn<DroppedFile>[] = [
    {
      id: 'name',
      header: 'File',
      isName: true,
      cell: ({ incoming }) => <ValueText value={incoming.file.name} type="text" />,
    },
    {
      id: 'source',
      header: 'Source',
      cell: (row) => (
        <TextSetting
          bare
          fitted
          label={`Source of ${row.incoming.file.name}`}
          value={row.incoming.settings.source}
          placeholder={
            sourceSetFor(contextIn(row), row.recipe) ??
            (!row.incoming.page && (row.recipe.source || row.recipe.fields.url)
              ? 'In its records'
              : row.incoming.fallbackSource)
          }
          onChange={(source) => onChange(row.incoming, { source })}
        />
      ),
    },
    {
      id: 'time',
      header: 'Scraped (UTC)',
      cell: (row) => (
        <TextSetting
          bare
          fitted
          label={`Time of ${row.incoming.file.name}`}
          value={row.incoming.settings.time?.slice(0, 16).replace('T', ' ')}
          placeholder={timeOf(row)}
          onChange={(text) => setTime(row.incoming, text)}
        />
      ),
    },
    { id: 'state', header: 'Note', card: 'bare', cell: ({ state }) => STATES[state] },
  ];
  return (
    <div className="dropped-files">
      <DataTable label="Dropped files" columns={columns} fitRows={4} {...allRows(rows)} />
      {badTime && (
        <p className="notice error" role="alert">
          "{badTime}" cannot be read as a time. Write it as 2024-05-01, or as 2024-05-01 14:30.
        </p>
      )}
    </div>
  );
}
