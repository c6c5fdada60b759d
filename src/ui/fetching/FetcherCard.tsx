import { useMutation } from '@tanstack/react-query';
import { Ellipsis, Pause, Play } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import type { FetcherView } from '../../core/fetching/views.ts';
import { PAUSED } from '../../core/pairing-protocol.ts';
import { usePairing } from '../command/use-pairing.ts';
import { ask, attempt, confirmLoss } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Menu } from '../shared/Menu.tsx';
import { describeFetcher, describeRun } from './describe.ts';
import { extractAgain, undoExtraction } from './extract-again.tsx';
import { Check } from './inputs.tsx';
import { AllowedHosts, RefusedHosts } from './PrivateHostNotice.tsx';
import { RuleNotices } from './RuleNotices.tsx';
import { RunDialog } from './RunDialog.tsx';

export function FetcherCard({ view }: { view: FetcherView }) {
  const { id: collectionId } = useCollection();
  const navigate = useNavigate();
  const { id, fetcher, recipeId, run, isScheduled, ruleFailures, canUndoExtraction } = view;
  const isOpen = run !== null && !['finished', 'cancelled'].includes(run.state);
  const pairing = usePairing();
  const commandRun = pairing?.isPaired ? pairing.command?.fetchers[id]?.run : undefined;
  const isCommands = commandRun && !isOpen && (commandRun.endedAt ?? Infinity) > (run?.endedAt ?? 0);
  const latest = isCommands ? commandRun : run;
  const trouble = latest?.reason ?? (!latest?.outcomes.ok && ruleFailures.length === 0 && latest?.lastNote);
  const isStarted = run !== null || pairing?.command?.schedules[id] !== undefined;
  const halting = useMutation({
    mutationFn: (state: 'paused' | 'cancelled') =>
      attempt('The run was not halted', () => fetching.halt(id, state)),
  });

  function describeState(): string {
    if (halting.isPending) return 'Waiting for the pages in flight…';
    if (run?.state === 'running' && pairing?.fetching === 'waiting')
      return 'Waiting for the larder command to finish its check…';
    if (!isOpen && pairing?.isPaired && pairing.command?.schedules[id]?.notBefore === PAUSED)
      return 'It was paused in another browser. A run ends the pause.';
    if (!latest) return 'It has not run in this browser yet.';
    if (!isCommands) return describeRun(latest);
    const isCutOff = latest.state === 'running' && pairing?.isStopped;
    return `${describeRun(isCutOff ? { ...latest, state: 'stopped' } : latest)} · by the larder command`;
  }

  async function remove() {
    if (
      await confirmLoss(
        `Delete ${fetcher.name}?`,
        'Its settings and list of URLs go. What it has fetched stays.',
        'Delete',
      )
    )
      await attempt('The fetcher was not deleted', () => fetching.delete(collectionId, id));
  }

  return (
    <section className="card fetcher-card" aria-label={fetcher.name}>
      <div className="row">
        <div>
          <h2>{fetcher.name}</h2>
          <p className="muted">{describeFetcher(view)}</p>
          <AllowedHosts view={view} />
        </div>
        <div className="row push">
          {!isOpen && (
            <button
              type="button"
              className="button primary"
              onClick={() =>
                ask((close) => <RunDialog collectionId={collectionId} view={view} close={() => close()} />)
              }
            >
              <Play /> Run…
            </button>
          )}
          {run?.state === 'running' && (
            <button
              type="button"
              className="button"
              disabled={halting.isPending}
              onClick={() => halting.mutate('paused')}
            >
              <Pause /> Pause
            </button>
          )}
          {isOpen && run.state !== 'running' && (
            <button
              type="button"
              className="button primary"
              onClick={() => attempt('The run did not go on', () => fetching.start(collectionId, id))}
            >
              <Play /> Resume
            </button>
          )}
          {isOpen && (
            <button
              type="button"
              className="button"
              disabled={halting.isPending}
              onClick={() => halting.mutate('cancelled')}
            >
              Cancel run
            </button>
          )}
          <Link className="button" to={id}>
            Edit
          </Link>
          <Menu
            title={`Actions for ${fetcher.name}`}
            label={<Ellipsis />}
            actions={[
              { label: 'Extract again from stored pages', run: () => extractAgain(collectionId, id) },
              ...(canUndoExtraction
                ? [{ label: 'Undo the last extraction', run: () => undoExtraction(collectionId, id) }]
                : []),
              { label: 'Edit its recipe', run: () => navigate(`../recipes/${recipeId}`) },
              { label: 'Delete', danger: true, run: remove },
            ]}
          />
        </div>
      </div>
      {isOpen && <progress aria-label="Pages done" value={run.done} max={Math.max(1, run.pages)} />}
      <p role="status" className="muted">
        {describeState()}
      </p>
      {trouble && (
        <p className="notice error" role="alert">
          {trouble}
        </p>
      )}
      <RefusedHosts view={view} />
      <RuleNotices view={view} />
      {fetcher.schedule.mode !== 'manual' && (
        <Check
          value={isScheduled}
          onChange={(isOn) => attempt('The schedule was not changed', () => fetching.setScheduled(id, isOn))}
        >
          {pairing?.isPaired
            ? 'Have the larder command keep its schedule'
            : 'Keep its schedule in this browser, while Larder is open'}
          {!isStarted && ', after its first run'}
        </Check>
      )}
    </section>
  );
}
