import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { storages } from '../../client/storages/this-tab.ts';
import { formOf, type KeyInfo, type StorageInfo, type StoredValue } from '../../core/storages/storage.ts';
import { formatSize, formatTime } from '../../display/format.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useLive, usePagedRows } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { useUrlState } from '../shared/url-state.ts';
import { Source } from './show-json.tsx';

/** Not SVG: opened in a tab of its own, its address would run its scripts as Larder's. It is shown as source. */
const PICTURE = /^image\/(png|jpeg|gif|webp|avif|bmp|x-icon)\b/i;
const SOURCE = /svg|json|javascript/i;

export function ValuesTable({ storage: { id, count } }: { storage: StorageInfo }) {
  const [url, update] = useUrlState<'key'>();
  const rows = usePagedRows(['live', 'keys', id], (start, wanted) =>
    storages.listKeys(id, '', start, wanted),
  );
  const { data: first } = useLive(`first key ${id}`, () => storages.listKeys(id, '', 0, 1));
  const chosen = url.key ?? first?.[0]?.key;
  const columns: TableColumn<KeyInfo>[] = [
    {
      id: 'key',
      header: 'Key',
      isName: true,
      cell: ({ key }) => (
        <button type="button" className="link" title={key} onClick={() => update({ key })}>
          {key}
        </button>
      ),
    },
    {
      id: 'type',
      header: 'Type',
      wraps: true,
      card: 'bare',
      cell: ({ contentType }) => contentType.split(';')[0],
    },
    { id: 'size', header: 'Size', card: 'bare', numeric: true, cell: ({ size }) => formatSize(size) },
    {
      id: 'expires',
      header: 'Expires (UTC)',
      cell: ({ expiresAt }) => expiresAt !== null && formatTime(expiresAt),
    },
  ];
  return (
    <div className="values">
      <DataTable
        label="Values"
        columns={columns}
        rowCount={count}
        isSelected={({ key }) => key === chosen}
        {...rows}
      />
      {chosen !== undefined && <Preview id={id} name={chosen} />}
    </div>
  );
}

function Preview({ id, name }: { id: string; name: string }) {
  const { data: value } = useLive(
    `value ${id} ${name}`,
    async () => (await storages.getValue(id, name)) ?? null,
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard.
    <section className="card stack" aria-label="Preview" tabIndex={0}>
      <div className="row">
        <h2>{name}</h2>
        {value && (
          <button
            type="button"
            className="button push"
            onClick={() => download(new Blob([value.bytes], { type: 'application/octet-stream' }), name)}
          >
            <Download /> Download
          </button>
        )}
      </div>
      {value === null && <p className="muted">It has been deleted, or has expired.</p>}
      {value && <Content name={name} {...value} />}
    </section>
  );
}

function Content({ name, contentType, bytes }: StoredValue & { name: string }) {
  const pictureType = PICTURE.exec(contentType)?.[0];
  if (pictureType) return <Picture name={name} type={pictureType} bytes={bytes} />;
  if (formOf(contentType) === 'bytes' && !SOURCE.test(contentType))
    return <p className="muted">There is no preview of {contentType}.</p>;
  return <Source text={new TextDecoder().decode(bytes)} />;
}

function Picture({ name, type, bytes }: { name: string; type: string; bytes: StoredValue['bytes'] }) {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const created = URL.createObjectURL(new Blob([bytes], { type }));
    setAddress(created);
    return () => URL.revokeObjectURL(created);
  }, [bytes, type]);
  return <img src={address} alt={name} />;
}
