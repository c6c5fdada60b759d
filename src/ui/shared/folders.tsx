import { store } from '../../client/store.ts';
import { attempt } from './ask.tsx';
import { queryClient } from './data.ts';

/** Only Chromium's browsers let a page keep hold of a folder. */
export const canPickFolders = () => window.showDirectoryPicker !== undefined;

export function pickFolder(
  id: string,
  access: FolderAccess,
  use: (handle: FileSystemDirectoryHandle) => Promise<void>,
) {
  return attempt('That folder cannot be used', async () => {
    const handle = await window.showDirectoryPicker?.({ id, ...access });
    if (handle) await use(handle);
  });
}

/** After a restart, a browser may ask for permission again before a folder is used. */
export function AllowButton({ handle, mode }: { handle: FileSystemDirectoryHandle } & FolderAccess) {
  const allow = async () => {
    await handle.requestPermission({ mode });
    await queryClient.invalidateQueries({ queryKey: ['live'] });
    await store.poll();
  };
  return (
    <button type="button" className="button" onClick={() => attempt('The folder cannot be used', allow)}>
      Allow access
    </button>
  );
}
