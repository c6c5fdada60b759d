import './lookups.css';
import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import type { Target } from '../../core/intake.ts';
import type { LookupOptions, LookupPreview, LookupReport } from '../../core/lookups/table.ts';
import { countOf } from '../../display/format.ts';
import { FormatSettings } from '../import/FormatSettings.tsx';
import { ForecastDialog } from '../recipe/ForecastDialog.tsx';
import { ask } from '../shared/ask.tsx';
import { Choice } from '../shared/Choice.tsx';
import { allRows, DataTable } from '../shared/DataTable.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { lookupColumns } from './lookup-columns.tsx';

export interface LookupRequest {
  target: Target;
  file: File;
  /** The table that the file is to replace. */
  name?: string;
  options?: LookupOptions;
  /** It was dropped, so it may be a scrape after all. */
  mayBeScrape?: boolean;
}

interface Props extends LookupRequest {
  initial: LookupPreview;
  /** The names of the collection's tables. */
  taken: string[];
  reply(outcome?: LookupReport | 'scrape'): void;
}

export function LookupDialog({
  target,
  file,
  options: given = {},
  mayBeScrape,
  initial,
  taken,
  reply,
}: Props) {
  const [typed, setTyped] = useState(initial.name);
  const [options, setOptions] = useState(given);
  const [failure, setFailure] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const name = typed.trim().toLowerCase();
  const replaced = taken.includes(name) ? name : undefined;
  const { data, error } = useQuery({
    queryKey: ['lookup preview', useId(), replaced, options],
    queryFn: () => store.previewLookup(target, replaced, file, options),
    initialData: options === given && name === initial.name ? initial : undefined,
    gcTime: 0,
  });
  const [shown, setShown] = useState(initial);
  if (data && data !== shown) setShown(data);
  // The question stays on show once it is answered, so that the answer can be changed.
  const [ambiguous, setAmbiguous] = useState(shown.ambiguous);
  if (shown.ambiguous && shown.ambiguous !== ambiguous) setAmbiguous(shown.ambiguous);
  const fault = error ? messageOf(error) : failure;

  async function keep() {
    setFailure(undefined);
    setBusy(true);
    try {
      const forecast = 'id' in target && (await store.forecastLookup(target.id, name, file, options));
      const agreed =
        !forecast ||
        (await ask<true>((answer) => (
          <ForecastDialog forecast={forecast} action="Replace and replay" reply={answer} />
        )));
      if (agreed) reply(await store.setLookup(target, name, file, options));
    } catch (reason) {
      if (!(reason instanceof Error && reason.name === 'CancelledError')) setFailure(messageOf(reason));
    }
    setBusy(false);
  }

  async function cancel() {
    // The list of jobs lies behind this dialog, and so does its button.
    const running = isBusy ? await store.listJobs() : [];
    for (const { id, title } of running) if (title.endsWith(`the table ${name}`)) await store.cancelJob(id);
    reply();
  }

  return (
    <Dialog
      title={
        replaced
          ? `Replace your table ${name} with ${file.name}?`
          : `Keep ${file.name} as a table of your own?`
      }
      size="medium"
      onCancel={cancel}
      onSubmit={keep}
      actions={
        <>
          {mayBeScrape && (
            <button type="button" className="button" disabled={isBusy} onClick={() => reply('scrape')}>
              Import as a scrape
            </button>
          )}
          <CancelButton onClick={cancel} />
          <button
            type="submit"
            className="button primary"
            data-autofocus
            disabled={!data || data.ambiguous !== undefined || name === '' || isBusy}
          >
            {isBusy ? 'Working…' : replaced ? 'Replace' : 'Keep as a table'}
          </button>
        </>
      }
    >
      <p>
        {countOf(shown.rowCount, 'row')}.{' '}
        {replaced
          ? 'This takes the place of the old table, for all of history. The old file is not kept.'
          : 'A table adds no items. It holds your own categories, costs or weights, for fields to look up and for SQL.'}
      </p>
      {fault && (
        <p className="notice error" role="alert">
          {fault}
        </p>
      )}
      <div className="lookup-settings">
        <label className="labelled">
          Table name
          <input value={typed} onChange={(event) => setTyped(event.target.value)} />
        </label>
        <FormatSettings
          incoming={shown}
          choices={options}
          onChange={(choices) => setOptions({ table: options.table, decimal: options.decimal, ...choices })}
        />
      </div>
      {ambiguous && (
        <Choice
          question={`Which is the decimal mark in "${ambiguous}"?`}
          answers={[
            { id: '.', label: 'A point', effect: 'Commas group thousands.' },
            { id: ',', label: 'A comma', effect: 'Points group thousands.' },
          ]}
          chosen={options.decimal}
          onChange={(decimal) => setOptions({ ...options, decimal })}
        />
      )}
      {shown.notes.map((note) => (
        <p key={note} className="notice">
          {note}
        </p>
      ))}
      <DataTable
        label="First rows"
        columns={lookupColumns(shown.columns)}
        fitRows={7}
        {...allRows(shown.firstRows)}
      />
    </Dialog>
  );
}
