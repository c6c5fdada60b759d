/** What this device knows to be backed up. A zip is taken on trust, and a folder only while it works. */
import type { BackupNote, Settings } from '../platform/settings.ts';

/** The folder that the user picked, or that of a paired `larder` command. */
export type FolderKind = 'folder' | 'command';

export async function noteBackup(
  settings: Settings,
  kind: 'zip' | FolderKind,
  about: Omit<BackupNote, 'at'>,
): Promise<void> {
  const note = { ...about, at: Date.now() };
  if (kind === 'zip') await settings.update('lastZip', () => note);
  await settings.update(kind === 'command' ? 'lastCommandSync' : 'lastBackup', () => note);
}

export async function forgetFolderBackup(settings: Settings, kind: FolderKind): Promise<void> {
  if (kind === 'command') return settings.update('lastCommandSync', () => undefined);
  const zip = await settings.get('lastZip');
  await settings.update('lastBackup', () => zip);
}

export async function lastBackup(settings: Settings): Promise<BackupNote | undefined> {
  const [own, command] = [await settings.get('lastBackup'), await settings.get('lastCommandSync')];
  return command && command.at > (own?.at ?? 0) ? command : own;
}
