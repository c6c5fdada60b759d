import { Link } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import type { FetcherView } from '../../core/fetching/views.ts';
import { isWatchFetcher } from '../../core/fetching/watched.ts';
import { countOf } from '../../display/format.ts';
import { KeepWatching } from '../command/KeepWatching.tsx';
import { useCommand } from '../command/use-command.ts';
import { usePairing } from '../command/use-pairing.ts';
import { AllowedHosts, RefusedHosts } from '../fetching/PrivateHostNotice.tsx';
import { useFetchers } from '../fetching/use-fetchers.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection, useLive } from '../shared/data.ts';
import { isRefusal } from './failures.ts';
import { LinkBox } from './LinkBox.tsx';
import { Refused } from './OtherWays.tsx';
import { WatchedTable } from './WatchedTable.tsx';

export function WatchingScreen() {
  const collection = useCollection();
  const { id } = collection;
  const { data: links, error } = useLive(`watched ${id}`, () => fetching.listWatched(id));
  const fetchers = useFetchers()?.filter((view) => isWatchFetcher(view.id) && view.listed > 0);
  if (error) throw error;
  if (!links || !fetchers) return null;
  const isRunning = fetchers.some(({ run }) => run?.state === 'running');
  const checkNow = () => Promise.all(fetchers.map((view) => fetching.start(id, view.id, true)));
  return (
    <div className="screen watching">
      {links.length > 0 && (
        <>
          <div className="row">
            <div>
              <h2>Watching {countOf(links.length, 'link')}</h2>
              <p className="muted">
                <Schedule fetchers={fetchers} />{' '}
                {collection.rules.some(({ scope }) => scope.watched)
                  ? 'A drop in price, or a return to stock, raises an'
                  : 'The rules decide what raises an'}{' '}
                <Link to="../alerts">alert</Link>.
              </p>
            </div>
            <button
              type="button"
              className="button push"
              disabled={isRunning}
              onClick={() => attempt('The links were not checked', checkNow)}
            >
              {isRunning ? 'Checking…' : 'Check now'}
            </button>
          </div>
          {fetchers.map((view) => !view.run && <AllowedHosts key={view.id} view={view} />)}
          {fetchers.map((view) => (
            <Halted key={view.id} view={view} />
          ))}
          <Unchecked fetchers={fetchers} />
          <KeepWatching />
          <WatchedTable links={links} fetchers={fetchers} />
          {fetchers.map((view) => (
            <RefusedHosts key={view.id} view={view} />
          ))}
          {links.some(({ failure }) => failure && isRefusal(failure)) && (
            <Refused provider={<Link to={formOf(fetchers)}>Choose one</Link>} />
          )}
        </>
      )}
      <LinkBox collection={collection} />
    </div>
  );
}

const formOf = (fetchers: FetcherView[]) =>
  fetchers.length === 1 ? `../fetch/${fetchers[0]?.id}` : '../fetch';

function Schedule({ fetchers }: { fetchers: FetcherView[] }) {
  const [command, pairing] = [useCommand(), usePairing()];
  // Otherwise the choice to keep watching says so.
  const needsTab = command !== undefined && command !== 'connected' && !pairing?.isPaired;
  const words = fetchers.map(({ fetcher: { schedule } }) => {
    if (schedule.mode === 'interval') return `every ${countOf(schedule.hours, 'hour')}`;
    return schedule.mode === 'manual' ? 'by hand' : 'as the planner decides';
  });
  return (
    <>
      Checked <Link to={`${formOf(fetchers)}?section=schedule`}>{[...new Set(words)].join(' or ')}</Link>
      {needsTab && ', while this tab is open'}.
    </>
  );
}

/** Says so if a fetcher's run was halted here. */
function Halted({ view: { id, fetcher, run, isScheduled } }: { view: FetcherView }) {
  const pairing = usePairing();
  if (fetcher.schedule.mode === 'manual' || !isScheduled) return null;
  // A pause is then the command's, and the choice to keep watching shows it.
  const isShown = run?.state === 'paused' && pairing?.isPaired && pairing.command?.schedules[id];
  if (isShown || (run?.state !== 'paused' && run?.state !== 'stopped')) return null;
  return (
    <p className="notice">
      Checking has {run.state}. {run.reason} <Start ids={[id]} label="Resume" />
    </p>
  );
}

function Unchecked({ fetchers }: { fetchers: FetcherView[] }) {
  const off = fetchers.filter(
    ({ fetcher, isScheduled }) => fetcher.schedule.mode !== 'manual' && !isScheduled,
  );
  if (off.length === 0) return null;
  const links = off.reduce((sum, { listed }) => sum + listed, 0);
  return (
    <p className="notice">
      This browser does not check {countOf(links, 'link')}. Another may: the one that added them, or that
      ended a pairing. <Start ids={off.map(({ id }) => id)} label="Check them here" />
    </p>
  );
}

function Start({ ids, label }: { ids: string[]; label: string }) {
  const collection = useCollection();
  async function start() {
    for (const id of ids) {
      await fetching.setScheduled(id, true);
      await fetching.start(collection.id, id);
    }
  }
  return (
    <button type="button" className="link" onClick={() => attempt('The links are not being checked', start)}>
      {label}
    </button>
  );
}
