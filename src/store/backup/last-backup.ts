/** What this device knows to be backed up. A zip is taken on trust, and a folder only while it can be reached. */
import type { BackupNote, Settings } from '../platform/settings.ts';

export async function noteBackup(
  settings: Settings,
  kind: 'zip' | 'folder',
  about: Omit<BackupNote, 'at'>,
): Promise<void> {
  const note = { ...about, at: Date.now() };
  if (kind === 'zip') await settings.update('lastZip', () => note);
  await settings.update('lastBackup', () => note);
}

export async function forgetFolderBackup(settings: Settings): Promise<void> {
  const zip = await settings.get('lastZip');
  await settings.update('lastBackup', () => zip);
}
