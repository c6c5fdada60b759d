import { Eye } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { LarderError } from '../../core/errors.ts';
import { MOST_LINKS, WATCH_HOURS } from '../../core/fetching/watched.ts';
import type { CollectionView } from '../../core/views.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { useCommand } from '../command/use-command.ts';
import { askForPrice } from '../correct/PricePicker.tsx';
import { storePicks } from '../correct/picks.ts';
import { PrivateHostNotice } from '../fetching/PrivateHostNotice.tsx';
import { attempt } from '../shared/ask.tsx';
import { useCollections } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useDestination } from '../shared/use-destination.ts';
import { useLeavePrompt } from '../shared/use-leave-prompt.ts';
import { type Draft, draft, draftOf } from './draft.ts';
import { isRefusal } from './failures.ts';
import { Refused } from './OtherWays.tsx';
import { PastedTable, productOf } from './PastedTable.tsx';
import { readTarget } from './target.ts';
import { usePasted } from './use-pasted.ts';

const NEW_COLLECTION = 'Watchlist';

/** What Watch left in the box. It must not take the view from the links that were just added. */
let leftOver: Draft | undefined;

interface Props {
  /** Undefined on the home screen. */
  collection: CollectionView | undefined;
  /** Shown until the text has been read. */
  idle: ReactNode;
}

export function PastedLinks({ collection, idle }: Props) {
  const navigate = useNavigate();
  const collections = useCollections().data ?? [];
  const usual =
    collection ??
    collections.find(({ name }) => name === NEW_COLLECTION) ??
    collections.find(({ isWatchList }) => isWatchList);
  const destination = useDestination(usual?.id, NEW_COLLECTION);
  const { storedId } = destination;
  const watched = collections.find(({ id }) => id === storedId)?.watchedLinks ?? 0;
  const { read, rows, picksOn, pickedRules, addPick, clearPicks, tryAgain } = usePasted(storedId);
  const [targets, setTargets] = useState<Record<string, string>>({});
  /** By link, the currency that its row showed when the target was typed. */
  const typedIn = useRef(new Map<string, string | undefined>());
  const [saves, setSaves] = useState(0);
  useLeavePrompt(saves > 0);
  const failures = rows.flatMap(({ url, preview }) =>
    preview?.kind === 'failed' ? { url, ...preview } : [],
  );
  const failed = failures.map(({ url }) => url);
  const refusedHosts = [...new Set(failures.flatMap(({ refusedHost }) => refusedHost ?? []))];

  // Under a list of watched links, the rows would be out of sight. They grow as their pages arrive.
  const progress =
    rows.length > 0 &&
    `${rows.length} ${refusedHosts} ${rows.every(({ preview, isWatched }) => preview || isWatched)}`;
  useEffect(() => {
    if (progress && draft.get() !== leftOver)
      document.querySelector('.link-box')?.scrollIntoView({ block: 'nearest' });
  }, [progress]);

  const command = useCommand();
  const isConnected = command === 'connected';
  const tryUnanswered = useEffectEvent(() =>
    tryAgain(failures.flatMap(({ url, status }) => (status === null ? url : []))),
  );
  useEffect(() => void (isConnected && tryUnanswered()), [isConnected]);

  async function choosePrice(url: string) {
    const { page, site, rule } = await fetching.pageOfLink(url, storedId);
    const pick = await askForPrice(page, (await pickedRules())[site] ?? rule);
    if (pick) addPick(url, pick);
  }

  function productAt(url: string) {
    const row = rows.find((one) => one.url === url);
    return row && productOf(row);
  }

  function setTarget(url: string, typed: string) {
    typedIn.current.set(url, productAt(url)?.currency);
    setTargets((all) => ({ ...all, [url]: typed }));
  }

  async function allow(host: string) {
    const urls = failures.flatMap(({ url, refusedHost }) => (refusedHost === host ? url : []));
    await fetching.allowHostForLinks(urls, host);
    await tryAgain(urls);
  }

  function linkOf(url: string) {
    // A row that is being looked up again has no product for the moment, and keeps its target.
    const currency = productAt(url)?.currency ?? typedIn.current.get(url);
    const target = readTarget(targets[url] ?? '', currency);
    if (target === null)
      throw new LarderError(
        `The target "${targets[url]}" for ${productAt(url)?.name ?? url} is not a price${currency ? ` in ${currency}` : ''}. Mend it, or clear it.`,
      );
    return { url, target };
  }

  /** Links that have failed stay in the box, but for those that a provider is to try, and might get. */
  async function watch(forProvider = false) {
    // The rows may be a keystroke behind.
    const all = await fetching.linksIn(draft.get().text);
    const left = failures.flatMap((failure) => (forProvider && isRefusal(failure) ? [] : failure.url));
    const taken = new Set(all.slice(0, MOST_LINKS).filter((url) => !left.includes(url)));
    if (taken.size === 0) return;
    const links = [...taken]
      .filter((url) => !rows.some((row) => row.url === url && (row.isRepeat || row.isWatched)))
      .map(linkOf);
    const collectionId = await destination.open();
    await storePicks(collectionId, picksOn([...taken]));
    const fetcherId = await fetching.watch(collectionId, links);
    clearPicks();
    leftOver = draftOf(all.filter((url) => !taken.has(url)));
    draft.set(leftOver);
    navigate(`/c/${collectionId}/${forProvider ? `fetch/${fetcherId}` : 'watching'}`);
  }
  function submit(forProvider?: boolean) {
    setSaves((count) => count + 1);
    attempt('The links are not watched', () =>
      watch(forProvider).finally(() => setSaves((count) => count - 1)),
    );
  }

  if (!read) return idle;
  const count = rows.filter(
    ({ url, isWatched, isRepeat }) => !isWatched && !isRepeat && !failed.includes(url),
  ).length;
  const tooMany = read.all.length - MOST_LINKS;
  return (
    <>
      {refusedHosts.map((host) => (
        <PrivateHostNotice key={host} host={host} allow={() => allow(host)} />
      ))}
      {rows.length > 0 && (
        <PastedTable
          rows={rows}
          targets={targets}
          setTarget={setTarget}
          choosePrice={(url) => attempt('The page was not read', () => choosePrice(url))}
          tryAgain={(url) => tryAgain([url])}
          remove={(url) => draft.set(draftOf(read.all.filter((other) => other !== url)))}
        />
      )}
      {tooMany > 0 && (
        <p className="notice">
          One paste takes {MOST_LINKS} links, and the other {formatNumber(tooMany)} wait in the box. For a
          long list, use{' '}
          {storedId ? (
            <Link to={`/c/${storedId}/fetch/new`}>a fetcher</Link>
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
              : summaryOf(count, failed.length, watched)}
        </p>
        <span className="row push">
          {!collection && destination.options.length > 1 && (
            <Select
              bare
              label="Collection"
              value={destination.id}
              options={destination.options.map(([id, name]) => [id, `In ${name}`] as const)}
              onChange={destination.choose}
            />
          )}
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
      {failures.some(
        (failure) => isRefusal(failure) && !(command === 'not connected' && failure.cause === 'cors'),
      ) && (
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
