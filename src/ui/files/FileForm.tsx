import { useMutation, useQuery } from '@tanstack/react-query';
import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import type { ImportEdit } from '../../core/journal/entries.ts';
import type { ImportView } from '../../core/views.ts';
import { countOf } from '../../display/format.ts';
import { confirmLoss } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Form } from '../shared/Form.tsx';

const SOURCES_OFFERED = 5;

interface Props {
  file: ImportView;
  files: readonly ImportView[];
  close(): void;
}

/** It is no dialog, so that the replay's progress and its Cancel stay within reach. */
export function FileForm({ file, files, close }: Props) {
  const collection = useCollection();
  const suggestions = useId();
  const [{ source, time }, setEdit] = useState<ImportEdit>({});
  const [forAll, setForAll] = useState(false);
  const { heldSources, scraped } = file;
  const onlySource = heldSources.length === 1 ? heldSources[0] : undefined;
  const otherSources = collection.sources.filter(({ name }) => name !== onlySource).slice(0, SOURCES_OFFERED);
  const days = scraped?.days ?? 0;
  const others = files.filter(
    (other) =>
      other.id !== file.id &&
      !other.fetcherId &&
      other.heldSources.length === 1 &&
      other.heldSources[0] === onlySource,
  );

  const { mutateAsync, error, isPending } = useMutation({
    async mutationFn() {
      const merges = [
        source &&
          heldSources.length > 1 &&
          `Its ${heldSources.length} sources become one, and so do items with the same key.`,
        time &&
          days > 1 &&
          `Its ${days} days become one scrape, in which each item keeps only its last record.`,
      ].filter(Boolean);
      const loss = `${merges.join(' ')} You can put this back.`;
      if (merges.length > 0 && !(await confirmLoss(`Merge the records of ${file.name}?`, loss, 'Merge')))
        return;
      const sameSourceFor = forAll ? others.map(({ id }) => id) : [];
      await store.editImport(
        collection.id,
        file.id,
        { source, time },
        { merge: merges.length > 0, sameSourceFor },
      );
      close();
    },
  });

  return (
    // The mutation keeps its error, which is shown below.
    <Form className="stack" aria-label="Source and time" onSubmit={() => mutateAsync().catch(() => {})}>
      <div className="file-settings">
        <Setting
          label="Source"
          putBack="Put back the file's own source"
          list={suggestions}
          autoFocus
          current={onlySource ?? ''}
          placeholder={heldSources.length > 1 ? countOf(heldSources.length, 'source') : undefined}
          isSet={file.source !== undefined}
          edited={source}
          onEdit={(edited) => setEdit({ source: edited, time })}
        >
          <datalist id={suggestions}>
            {collection.sources.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          {/* A browser's own list offers only those that match what the field holds. */}
          {otherSources.length > 0 && (
            <div className="row">
              <span className="muted">Same as</span>
              {otherSources.map(({ name }) => (
                <button
                  key={name}
                  type="button"
                  className="link"
                  onClick={() => setEdit({ source: name, time })}
                >
                  {name}
                </button>
              ))}
            </div>
          )}
          {others.length > 0 && (
            <label>
              <input type="checkbox" checked={forAll} onChange={({ target }) => setForAll(target.checked)} />{' '}
              Also for {countOf(others.length, 'other file')} of {onlySource}
            </label>
          )}
        </Setting>
        <Setting
          label="Scrape time (UTC)"
          putBack="Put back the file's own time"
          current={scraped && scraped.first === scraped.last ? asTyped(scraped.first) : ''}
          placeholder="YYYY-MM-DD hh:mm"
          isSet={file.time !== undefined}
          edited={time}
          onEdit={(edited) => setEdit({ source, time: edited })}
        >
          {file.tails.length > 0 && (
            <p className="muted">Lines that were added after its first import keep their times.</p>
          )}
        </Setting>
      </div>
      {source !== undefined && <References sources={heldSources} />}
      {error && error.name !== 'CancelledError' && (
        <p className="notice error" role="alert">
          {messageOf(error)}
        </p>
      )}
      <div className="row">
        <button
          type="submit"
          className="button primary"
          disabled={isPending || (source === undefined && time === undefined)}
        >
          Save and replay
        </button>
        <button type="button" className="button" disabled={isPending} onClick={close}>
          Discard
        </button>
      </div>
    </Form>
  );
}

const asTyped = (time: number) =>
  new Date(time)
    .toISOString()
    .replace('T', ' ')
    .replace(/(:00)?\.000Z$|Z$/, '');

interface SettingProps extends Pick<ComponentProps<'input'>, 'list' | 'placeholder' | 'autoFocus'> {
  label: string;
  putBack: string;
  current: string;
  isSet: boolean;
  /** Undefined while it is unchanged, and null to put it back. */
  edited: string | null | undefined;
  onEdit(edited: string | null | undefined): void;
  children: ReactNode;
}

function Setting({
  label,
  putBack,
  current,
  isSet,
  edited,
  onEdit,
  placeholder,
  children,
  ...input
}: SettingProps) {
  return (
    <div>
      <label className="labelled">
        {label}
        <input
          {...input}
          spellCheck={false}
          placeholder={edited === null ? 'As the file and its recipe say' : placeholder}
          value={edited === undefined ? current : (edited ?? '')}
          onChange={({ target }) => onEdit(target.value === current ? undefined : target.value)}
        />
      </label>
      {isSet && (
        <button type="button" className="link" disabled={edited === null} onClick={() => onEdit(null)}>
          {putBack}
        </button>
      )}
      {children}
    </div>
  );
}

function References({ sources }: { sources: string[] }) {
  const { id } = useCollection();
  const { data } = useQuery({
    queryKey: ['live', 'references', id, sources],
    queryFn: () => store.referencesTo(id, sources),
  });
  if (!data) return null;
  const named = [
    data.links > 0 && countOf(data.links, 'link between items', 'links between items'),
    data.rules > 0 && countOf(data.rules, 'alert rule'),
    data.levels > 0 && countOf(data.levels, 'accepted level'),
    data.baskets > 0 && countOf(data.baskets, 'basket'),
    data.views > 0 && countOf(data.views, 'saved view'),
  ].filter(Boolean);
  if (named.length === 0) return null;
  return (
    <p className="notice">
      Under another source, these records belong to items with other ids. What points at the present source or
      its items does not follow them: {named.join(', ')}.
    </p>
  );
}
