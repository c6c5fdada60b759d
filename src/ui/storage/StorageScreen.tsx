import './StorageScreen.css';
import { BackupCard } from './BackupCard.tsx';
import { BackupFolderCard } from './BackupFolderCard.tsx';
import { MergeNotesCard } from './MergeNotes.tsx';
import { SpaceCard } from './SpaceCard.tsx';

export function StorageScreen() {
  return (
    <div className="screen">
      <title>Storage · Larder</title>
      <div className="storage stack">
        <h1>Storage</h1>
        <MergeNotesCard />
        <BackupCard />
        <BackupFolderCard />
        <SpaceCard />
      </div>
    </div>
  );
}
