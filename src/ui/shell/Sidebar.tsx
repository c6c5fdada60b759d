import { Clock, CloudCheck, CloudDownload, CloudOff, HardDrive, Plus } from 'lucide-react';
import { Link, NavLink, useNavigate } from 'react-router';
import { offline, update } from '../../client/offline.ts';
import { jobs } from '../../client/store.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { UnreadBadge } from '../alerts/UnreadBadge.tsx';
import { createCollection } from '../collection/actions.ts';
import { useBackupStatus, useCollections, useObservable } from '../shared/data.ts';

const OFFLINE_STATES = {
  preparing: { Icon: CloudDownload, text: 'Saving an offline copy…' },
  ready: { Icon: CloudCheck, text: 'Ready to work offline' },
  unavailable: { Icon: CloudOff, text: 'No offline copy' },
};

export function Sidebar() {
  const { data: collections = [] } = useCollections();
  const navigate = useNavigate();
  const { Icon, text } = OFFLINE_STATES[useObservable(offline)];
  return (
    <aside className="sidebar">
      <Link to="/" className="brand">
        <img src="./icon.svg" alt="" width={24} height={24} /> Larder
      </Link>
      <nav aria-label="Collections">
        {collections.map(({ id, name, items }) => (
          <NavLink key={id} to={`/c/${id}`}>
            <span>{name}</span> <UnreadBadge collectionId={id} /> <small>{formatNumber(items)}</small>
          </NavLink>
        ))}
        <button type="button" className="button quiet" onClick={() => createCollection(navigate)}>
          <Plus /> New collection
        </button>
      </nav>
      <UpdateButton />
      <NavLink to="/background" className="place-link">
        <Clock /> Background
      </NavLink>
      <StorageLink />
      <p className="app-status" role="status" title={text}>
        <Icon /> <span>{text}</span>
      </p>
    </aside>
  );
}

function StorageLink() {
  const { data: backup } = useBackupStatus();
  const badge = backup?.conflicts
    ? countOf(backup.conflicts, 'conflict')
    : (backup?.hasNewerData || Boolean(backup?.lacking)) && 'not backed up';
  return (
    <NavLink to="/storage" className="place-link">
      <HardDrive /> Storage {badge && <span className="badge">{badge}</span>}
    </NavLink>
  );
}

function UpdateButton() {
  const switchOver = useObservable(update);
  const busy = useObservable(jobs).some(({ failure }) => failure === undefined);
  return (
    switchOver && (
      <button type="button" className="button" disabled={busy} onClick={switchOver}>
        {busy ? 'Update after this work' : 'Update Larder'}
      </button>
    )
  );
}
