import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { useDeferredValue } from 'react';
import { fetching } from '../../client/fetching.ts';
import type { Held } from '../../core/fetching/views.ts';
import { countOf, formatDay, formatNumber, formatTime } from '../../display/format.ts';
import { useDrops } from '../import/DropZone.tsx';
import { Picker } from '../import/PickFiles.tsx';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { ValueText } from '../shared/values.tsx';
import { Check, TextInput } from './inputs.tsx';
import type { SectionProps } from './section.ts';

const HELD_COLUMNS: TableColumn<Held>[] = [
  {
    id: 'url',
    header: 'URL',
    isName: true,
    cell: ({ url }) => <ValueText value={url} type="url" />,
  },
  {
    id: 'items',
    header: 'Last seen',
    wraps: true,
    cell: ({ items }) =>
      items.map(({ collection, lastSeen }) => `${formatDay(lastSeen)} in ${collection}`).join('; ') ||
      'Never',
  },
  {
    id: 'stored',
    header: 'Page stored (UTC)',
    cell: ({ storedAt }) => storedAt !== null && formatTime(storedAt),
  },
];

export function PagesSection({
  fetcher,
  change,
  text,
  onText,
  onListed,
}: SectionProps & { text: string; onText(text: string): void; onListed(urls: string[]): void }) {
  const { columns, sources, items } = useCollection();
  const addFrom = (files: File[]) =>
    attempt('No URLs were added', async () => {
      const lists = await Promise.all(files.map((file) => fetching.readUrls(file)));
      const found = lists.flatMap(({ urls, sitemaps }) => [...urls, ...sitemaps]);
      if (found.length === 0) throw new Error('There are no web addresses in it.');
      const longer = [text.trim(), ...found].filter(Boolean).join('\n');
      // As the text will be read, since a file's address may have another within it.
      const [before, after] = await Promise.all([fetching.readUrls(text), fetching.readUrls(longer)]);
      const known = new Set(before.urls);
      onListed(after.urls.filter((url) => !known.has(url)));
      onText(longer);
    });
  useDrops('Drop a list of URLs or a sitemap', addFrom);
  return (
    <fieldset className="card">
      <legend>Pages</legend>
      <label className="labelled">
        URLs, one on each line
        <textarea
          rows={5}
          spellCheck={false}
          wrap="off"
          value={text}
          onChange={({ target }) => onText(target.value)}
        />
      </label>
      <ListSummary text={useDeferredValue(text)} />
      <div className="row">
        <Picker className="button" input={{ multiple: true }} onPick={addFrom}>
          <Upload /> Add a list or sitemap
        </Picker>
        {items > 0 && columns.some(({ name }) => name === 'url') && (
          <Check
            value={fetcher.own !== undefined}
            onChange={(isOn) => change({ own: isOn ? {} : undefined })}
          >
            Take the URLs of this collection's items
          </Check>
        )}
        {fetcher.own && sources.length > 1 && (
          <Select
            bare
            label="Source"
            none="All sources"
            value={fetcher.own.source}
            options={sources.map(({ name }) => name)}
            onChange={(source) => change({ own: { source } })}
          />
        )}
      </div>
      <div className="inputs">
        <TextInput
          label="Name"
          placeholder="Named after the site"
          value={fetcher.name}
          onChange={(name) => change({ name })}
        />
        {fetcher.privateHosts && (
          <TextInput
            label="Hosts to fetch even if private"
            placeholder="None"
            value={fetcher.privateHosts.join(' ')}
            onChange={(hosts = '') => change({ privateHosts: hosts.split(/[\s,]+/) })}
          />
        )}
      </div>
    </fieldset>
  );
}

/** Answers "which of these do I already have?". */
function ListSummary({ text }: { text: string }) {
  const { data, error } = useQuery({
    queryKey: ['held', text],
    async queryFn() {
      const list = await fetching.readUrls(text);
      return { ...list, held: await fetching.lookUp(list.urls) };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (error) return <p className="notice error">{error.message}</p>;
  if (!data || text.trim() === '') return null;
  const { held, ignored, sitemaps } = data;
  const had = held.filter(({ items, storedAt }) => items.length > 0 || storedAt !== null).length;
  return (
    <>
      <details>
        <summary>
          {countOf(held.length, 'URL')}: you already have {formatNumber(had)}, and{' '}
          {countOf(held.length - had, 'is', 'are')} new
        </summary>
        <DataTable label="What you have" columns={HELD_COLUMNS} fitRows={8} {...allRows(held)} />
      </details>
      {ignored.length > 0 && (
        <p className="notice">
          {countOf(ignored.length, 'line has', 'lines have')} no web address, such as “
          {ignored[0]?.slice(0, 80)}”.
        </p>
      )}
      {sitemaps.length > 0 && (
        <p className="notice">
          {countOf(sitemaps.length, 'sitemap is', 'sitemaps are')} left out, such as {sitemaps[0]}. Save each
          as a file, and drop it here.
        </p>
      )}
    </>
  );
}
