import { fetching } from '../../client/fetching.ts';
import { countOf } from '../../display/format.ts';
import { ForecastDialog } from '../recipe/ForecastDialog.tsx';
import { ask, attempt, tell } from '../shared/ask.tsx';

/** Shows what the present rules make of the stored pages, and applies that if the user agrees. */
export const extractAgain = (collectionId: string, fetcherId: string) =>
  attempt('Nothing was extracted', async () => {
    const { read, changed, kept, forecast } = await fetching.forecastExtraction(collectionId, fetcherId);
    if (read === 0)
      return tell(
        'No page is stored',
        <p>
          Pages stay on the device that fetched them, are in no backup, and expire. Run the fetcher again.
        </p>,
      );
    const summary = (
      <p>
        {countOf(read, 'stored page was', 'stored pages were')} read, at no cost.
        {changed > 0 && ` ${countOf(changed, 'now reads', 'now read')} differently.`}
        {kept > 0 &&
          ` ${countOf(kept, 'keeps its records', 'keep their records')}, since the rules now find less there.`}
      </p>
    );
    if (!forecast) return tell('Nothing would change', summary);
    const isAgreed = await ask<true>((reply) => (
      <ForecastDialog forecast={forecast} action="Extract again" reply={reply}>
        {summary}
      </ForecastDialog>
    ));
    if (isAgreed) await fetching.reExtract(collectionId, fetcherId);
  });

export const undoExtraction = (collectionId: string, fetcherId: string) =>
  attempt('The extraction was not undone', () => fetching.undoExtraction(collectionId, fetcherId));
