import type { NavigateFunction } from 'react-router';
import { store } from '../../client/store.ts';
import { timeInName } from '../../core/file-names.ts';
import { ITEM_KEY, SHOP } from '../../core/formats/html/record-keys.ts';
import { stampPage } from '../../core/formats/html/stamp.ts';
import { itemIdOf } from '../../core/hashing.ts';
import { nothingImported } from '../../core/intake.ts';
import { type PricePick, storePicks } from '../correct/picks.ts';
import type { ArrivedPage } from './messages.ts';
import { forgetPage } from './receive-page.ts';

export function fileOf({ html, url, time }: ArrivedPage): File {
  return new File([stampPage(html, url, time)], `${timeInName(time)} ${new URL(url).hostname}.html`, {
    lastModified: time,
  });
}

/** Imports the page as a dropped file, and shows its item. */
export async function savePage(
  collectionId: string,
  file: File,
  picks: readonly PricePick[],
  navigate: NavigateFunction,
) {
  // The rule goes first, so that a misread price never raises an alert.
  await storePicks(collectionId, picks);
  const target = { id: collectionId };
  const { fileSets, refused } = await store.planImport(target, [file]);
  if (refused.length > 0) throw nothingImported(refused);
  const draft = { target, fileSets, replies: {} };
  const { questions } = await store.reviewImport(draft);
  if (questions.some(({ settled }) => !settled))
    return (await import('../import/run-import.tsx')).runImport([file], { collectionId, navigate });

  const report = await store.commitImport({ ...draft, batch: crypto.randomUUID() });
  if (report.files.length === 0) throw nothingImported(report.refused);
  forgetPage();
  const [record, another] = fileSets[0]?.incomingFiles[0]?.sample ?? [];
  const isOneItem = record && !another && report.rejected === 0;
  const item = isOneItem ? `/${itemIdOf(String(record[SHOP]), String(record[ITEM_KEY]))}` : '';
  navigate(`/c/${collectionId}/items${item}`, { replace: true });
}
