import { Download } from 'lucide-react';
import { storages } from '../../client/storages/this-tab.ts';
import { attempt, tell } from '../shared/ask.tsx';
import { download } from '../shared/download.ts';
import { canPickFolders, pickFolder } from '../shared/folders.tsx';
import { Menu } from '../shared/Menu.tsx';
import { useUrlState } from '../shared/url-state.ts';

/** Of these storages, or of all. `more` are other ways to export them. */
export function ExportForCrawlee({
  ids,
  more = [],
}: {
  ids?: string[];
  more?: { label: string; run(): void }[];
}) {
  // `ResumeNote` offers this choice.
  const [{ default: defaultName }] = useUrlState<'default'>();
  const asZip = () =>
    attempt('The export failed', async () => {
      const zip = await storages.exportCrawlee(ids, { defaultName });
      if (zip) download(zip, 'storage.zip');
    });
  const intoFolder = () =>
    pickFolder('crawlee', { mode: 'readwrite' }, async (folder) => {
      await storages.exportCrawlee(ids, { into: folder, defaultName });
      await tell(
        'Exported',
        `Crawlee opens them from ${folder.name}/storage. Start it with CRAWLEE_PURGE_ON_START=0, or it empties its default storages first.`,
      );
    });
  return (
    <Menu
      label={
        <>
          <Download /> Export
        </>
      }
      actions={[
        ...more,
        { label: 'For Crawlee, as a zip', run: asZip },
        ...(canPickFolders() ? [{ label: 'For Crawlee, into its project folder', run: intoFolder }] : []),
      ]}
    />
  );
}
