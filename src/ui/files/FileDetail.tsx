import { Download, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { shiftsOf } from '../../core/journal/parts.ts';
import type { ImportView } from '../../core/views.ts';
import { formatNumber, formatSize, formatTime } from '../../display/format.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { FileForm } from './FileForm.tsx';
import { ORIGINS, scrapeTimeOf, sourcesOf } from './file-words.ts';
import { TallyFigures } from './TallyFigures.tsx';

const SOURCES_NAMED = 12;

export function FileDetail({ file, files }: { file: ImportView; files: readonly ImportView[] }) {
  const { id, fetcherRecipeIds } = useCollection();
  const [isEditing, setEditing] = useState(false);
  const save = () =>
    attempt(`${file.name} could not be downloaded`, async () =>
      download(await store.originalFile(id, file.id), file.name.split('/').at(-1) ?? file.name),
    );
  async function remove() {
    const keepsRecipe =
      fetcherRecipeIds.includes(file.recipeId) ||
      files.some((other) => other !== file && other.recipeId === file.recipeId);
    const loss = [
      "Its records are taken out of every item's history, and Larder's copy of it is deleted.",
      keepsRecipe || !file.recipeName
        ? ''
        : ` It is the last file of the recipe ${file.recipeName}, which goes with it.`,
    ];
    if (!(await confirmLoss(`Remove ${file.name}?`, loss.join(''), 'Remove'))) return;
    await attempt('The file was not removed', () => store.removeImport(id, file.id));
  }
  async function endCorrection() {
    const loss =
      'It stops replacing what other files say of the same time, and the history is replayed. This cannot be undone.';
    if (!(await confirmLoss(`Read ${file.name} as an ordinary file?`, loss, 'It is no correction'))) return;
    await attempt('The file was not changed', () => store.editImport(id, file.id, { correction: null }));
  }
  return (
    <section className="card stack" aria-label="Selected file">
      <div className="row">
        <div>
          <h2>{file.name}</h2>
          <p className="muted" title={`SHA-256 ${file.sha256}`}>
            {file.table && `${file.table} · `}Recipe{' '}
            <Link to={`/c/${id}/recipes/${file.recipeId}`}>{file.recipeName}</Link> · {formatSize(file.size)}{' '}
            · modified {formatTime(file.modified)} UTC
          </p>
        </div>
        <div className="row push">
          {!file.fetcherId && (
            <button
              type="button"
              className="button"
              aria-expanded={isEditing}
              onClick={() => setEditing(true)}
            >
              <Pencil /> Change source or time
            </button>
          )}
          <button type="button" className="button" onClick={save}>
            <Download /> Download original
          </button>
          <button type="button" className="button" onClick={remove}>
            <Trash2 /> Remove
          </button>
        </div>
      </div>
      <Place file={file} />
      {isEditing && <FileForm file={file} files={files} close={() => setEditing(false)} />}
      {file.correction !== undefined && (
        <p className="notice">
          This file is a correction: it replaces what other files say of the same time.{' '}
          <button type="button" className="link" onClick={endCorrection}>
            It is no correction
          </button>
        </p>
      )}
      <Shifts file={file} />
      <TallyFigures tally={file.tally} />
    </section>
  );
}

function Place({ file }: { file: ImportView }) {
  const { scraped, heldSources, source } = file;
  return (
    <dl className="file-place">
      <div>
        <dt>{heldSources.length > 1 ? 'Sources' : 'Source'}</dt>
        <dd>
          {sourcesOf(file, SOURCES_NAMED)}{' '}
          {source !== undefined && <span className="muted">· set for this file</span>}
        </dd>
      </div>
      <div>
        <dt>Scraped (UTC)</dt>
        <dd>
          {scraped ? scrapeTimeOf(file) : 'None of its records is in the history'}{' '}
          {scraped && (
            <span className="muted">
              · {scraped.days > 1 && `${formatNumber(scraped.days)} days, `}
              {ORIGINS[scraped.origin].phrase}
            </span>
          )}
        </dd>
      </div>
    </dl>
  );
}

function Shifts({ file }: { file: ImportView }) {
  const { id } = useCollection();
  const lost = shiftsOf(file);
  if (!lost) return null;
  const shifts = Object.entries(lost)
    .map(([field, places]) => `${field} by ${formatNumber(10 ** places)}`)
    .join(' and ');
  async function takeAway() {
    const loss = `Larder stops dividing ${shifts} in this file, and replays the history.`;
    if (!(await confirmLoss(`Read ${file.name} as written?`, loss, 'Read as written'))) return;
    await attempt('The file was not changed', () => store.editImport(id, file.id, { shifts: null }));
  }
  return (
    <p className="notice">
      This file has lost its decimal marks, so Larder divides {shifts}.{' '}
      <button type="button" className="link" onClick={takeAway}>
        Read the amounts as written
      </button>
    </p>
  );
}
