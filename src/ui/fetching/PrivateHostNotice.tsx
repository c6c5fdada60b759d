import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { fetching } from '../../client/fetching.ts';
import type { FetcherView } from '../../core/fetching/views.ts';
import { countOf } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';

const MOST_SHOWN = 3;

export function PrivateHostNotice({ host, allow }: { host: string; allow(): Promise<unknown> }) {
  return (
    <div className="notice row">
      <span>
        <strong>{host}</strong> leads to this machine or a private network, as no public shop does. Allow it
        only if you know what it is.
      </span>
      <button
        type="button"
        className="button push"
        onClick={() => attempt('The host was not allowed', allow)}
      >
        Allow {host}
      </button>
    </div>
  );
}

/** A fetcher may have come from a backup or another device, so its hosts are shown where it is started. */
export function AllowedHosts({ view }: { view: FetcherView }) {
  const collection = useCollection();
  const { data: hosts = [] } = useQuery({
    queryKey: ['allowed hosts', collection.id, view.id, view.listed, view.fetcher],
    queryFn: () => fetching.allowedHosts(collection.id, view.id),
    gcTime: 0,
  });
  return hosts.length > 0 && <p className="muted">May reach these private hosts: {hosts.join(', ')}</p>;
}

/** Offers to allow each private host that a saved fetcher was refused. */
export function RefusedHosts({ view: { id, fetcher } }: { view: FetcherView }) {
  const collection = useCollection();
  const { data: hosts = [] } = useQuery({
    queryKey: [...tablesKey(collection), 'refused hosts', id, fetcher.privateHosts],
    queryFn: () => fetching.refusedHosts(collection.id, id),
    placeholderData: keepPreviousData,
  });
  async function allow(host: string) {
    await fetching.allowHost(collection.id, id, host);
    // A run that costs credits is the user's to start.
    if (fetcher.provider === 'direct') await fetching.start(collection.id, id);
  }
  return (
    <>
      {hosts.slice(0, MOST_SHOWN).map((host) => (
        <PrivateHostNotice key={host} host={host} allow={() => allow(host)} />
      ))}
      {hosts.length > MOST_SHOWN && (
        <p className="muted">
          {countOf(hosts.length - MOST_SHOWN, 'other host was', 'other hosts were')} refused too.
        </p>
      )}
    </>
  );
}
