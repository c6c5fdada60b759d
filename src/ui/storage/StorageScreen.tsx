import './StorageScreen.css';
import { Link } from 'react-router';
import { BackupCard } from './BackupCard.tsx';
import { BackupFolderCard } from './BackupFolderCard.tsx';
import { CommandFolderCard } from './CommandFolderCard.tsx';
import { MergeNotesCard } from './MergeNotes.tsx';
import { SpaceCard } from './SpaceCard.tsx';

export function StorageScreen() {
  return (
    <div className="screen">
      <title>Storage · Larder</title>
      <div className="storage stack">
        <h1>Storage</h1>
        <p className="muted">
          Beside your collections, Larder keeps <Link to="/rates">exchange rates</Link> and{' '}
          <Link to="/crawlee">Crawlee’s datasets and queues</Link>.
        </p>
        <MergeNotesCard />
        <BackupCard />
        <CommandFolderCard />
        <BackupFolderCard />
        <SpaceCard />
      </div>
    </div>
  );
}
