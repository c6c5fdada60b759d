import { Eye } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { store } from '../../client/store.ts';
import { LarderError } from '../../core/errors.ts';
import { MOST_LINKS, WATCH_HOURS } from '../../core/fetching/watched.ts';
import { unusedName } from '../../core/file-names.ts';
import type { CollectionView } from '../../core/views.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { useCommand } from '../command/use-command.ts';
import { askForPrice } from '../correct/PricePicker.tsx';
import { storePicks } from '../correct/picks.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollections } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { draft, draftOf } from './draft.ts';
import { isRefusal } from './failures.ts';
import { Refused } from './OtherWays.tsx';
import { PastedTable, productOf } from './PastedTable.tsx';
import { readTarget } from './target.ts';
import { usePasted } from './use-pasted.ts';

const NEW_COLLECTION = 'Watchlist';

interface Props {
  /** Undefined on the home screen. */
  collection: CollectionView | undefined;
  /** Shown until the text has been read. */
  idle: ReactNode;
}

export function PastedLinks({ collection, idle }: Props) {
  const navigate = useNavigate();
  const destination = useDestination(collection);
  const { read, rows, picksOn, pickedRules, addPick, clearPicks, tryAgain } = usePasted(destination.id);
  const [targets, setTargets] = useState<Record<string, string>>({});
  const failures = rows.flatMap(({ url, preview }) =>
    preview?.kind === 'failed' ? { url, ...preview } : [],
  );
  const failed = failures.map(({ url }) => url);

  const isConnected = useCommand() === 'connected';
  const tryUnanswered = useEffectEvent(() =>
    tryAgain(failures.flatMap(({ url, status }) => (status === null ? url : []))),
  );
  useEffect(() => void (isConnected && tryUnanswered()), [isConnected]);

  async function choosePrice(url: string) {
    const { page, site, rule } = await fetching.pageOfLink(url, destination.id);
    const pick = await askForPrice(page, (await pickedRules())[site] ?? rule);
    if (pick) addPick(url, pick);
  }

  function linkOf(url: string) {
    const row = rows.find((one) => one.url === url);
    const product = row && productOf(row);
    const target = product?.price ? readTarget(targets[url] ?? '', product.currency) : undefined;
    if (target === null)
      throw new LarderError(`The target "${targets[url]}" is not a price. Mend it, or clear it.`);
    return { url, target };
  }

  /** Links that have failed stay in the box, unless a provider is to try them. */
  async function watch(forProvider = false) {
    // The rows may be a keystroke behind.
    const all = await fetching.linksIn(draft.get().text);
    const taken = new Set(all.slice(0, MOST_LINKS).filter((url) => forProvider || !failed.includes(url)));
    if (taken.size === 0) return;
    const links = [...taken].map(linkOf);
    const collectionId = await destination.open();
    await storePicks(collectionId, picksOn([...taken]));
    const fetcherId = await fetching.watch(collectionId, links);
    clearPicks();
    draft.set(draftOf(all.filter((url) => !taken.has(url))));
    navigate(`/c/${collectionId}/${forProvider ? `fetch/${fetcherId}` : 'watching'}`);
  }
  const submit = (forProvider?: boolean) => attempt('The links are not watched', () => watch(forProvider));

  if (!read) return idle;
  const count = rows.filter(({ url, isWatched }) => !isWatched && !failed.includes(url)).length;
  const tooMany = read.all.length - MOST_LINKS;
  return (
    <>
      {rows.length > 0 && (
        <PastedTable
          rows={rows}
          targets={targets}
          setTarget={(url, typed) => setTargets((all) => ({ ...all, [url]: typed }))}
          choosePrice={(url) => attempt('The page was not read', () => choosePrice(url))}
          tryAgain={(url) => tryAgain([url])}
          remove={(url) => draft.set(draftOf(read.all.filter((other) => other !== url)))}
        />
      )}
      {tooMany > 0 && (
        <p className="notice">
          One paste takes {MOST_LINKS} links, and the other {formatNumber(tooMany)} wait in the box. For a
          long list, use{' '}
          {destination.id ? (
            <Link to={`/c/${destination.id}/fetch/new`}>a fetcher</Link>
          ) : (
            "a fetcher, on a collection's Fetch screen"
          )}
          .
        </p>
      )}
      <div className="row go">
        <p className="muted" role="status">
          {read.isTyping
            ? 'Press Enter when the link is whole.'
            : rows.length === 0
              ? 'There is no link in this text yet.'
              : summaryOf(count, failed.length, destination.watchedLinks)}
        </p>
        <span className="row push">
          {destination.picker}
          <button
            type="button"
            className="button primary"
            disabled={count === 0 && !read.isTyping}
            onClick={() => submit()}
          >
            <Eye /> Watch
          </button>
        </span>
      </div>
      {failures.some(isRefusal) && (
        <Refused
          provider={
            <button type="button" className="link" onClick={() => submit(true)}>
              Add these links and choose one
            </button>
          }
        />
      )}
    </>
  );
}

function summaryOf(count: number, failed: number, watched: number): string {
  const left =
    failed > 0 ? ` ${countOf(failed, 'link that failed is', 'links that failed are')} left out.` : '';
  if (count === 0) return failed > 0 ? 'No link can be watched yet.' : 'There is no new link.';
  // The schedule and the rules of earlier links may have been changed.
  if (watched > 0)
    return `${countOf(count, 'link')}, to be added to the ${formatNumber(watched)} that you watch.${left}`;
  return `${countOf(count, 'link')}, to be checked every ${WATCH_HOURS} hours, with an alert for any drop.${left}`;
}

/** The collection that the links go to. From the home screen, that is a list of watched links, made if need be. */
function useDestination(collection: CollectionView | undefined) {
  const collections = useCollections().data ?? [];
  const [newId] = useState(() => crypto.randomUUID());
  const [chosen, setChosen] = useState<string>();
  const usual =
    collections.find(({ name }) => name === NEW_COLLECTION) ??
    collections.find(({ isWatchList }) => isWatchList);
  const id = collection?.id ?? chosen ?? usual?.id ?? newId;
  const exists = collections.some((one) => one.id === id) || collection !== undefined;
  const others = collections.filter((one) => one.id !== newId);
  const name = unusedName(
    NEW_COLLECTION,
    others.map((one) => one.name),
  );
  return {
    id: exists ? id : undefined,
    watchedLinks: collections.find((one) => one.id === id)?.watchedLinks ?? 0,
    async open(): Promise<string> {
      if (!exists) await store.createCollection(newId, name);
      return exists ? id : newId;
    },
    picker: !collection && others.length > 0 && (
      <Select
        bare
        label="Collection"
        value={id}
        options={[...others.map((one) => [one.id, `In ${one.name}`] as const), [newId, `In ${name} (new)`]]}
        onChange={setChosen}
      />
    ),
  };
}
