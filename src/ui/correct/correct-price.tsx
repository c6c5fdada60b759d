/** From a page whose price is wrong or missing to a stored rule for its site. */
import { fetching } from '../../client/fetching.ts';
import { store } from '../../client/store.ts';
import { LarderError } from '../../core/errors.ts';
import type { Attempt } from '../../core/fetching/attempt.ts';
import { PAGE_URL } from '../../core/fetching/log-lines.ts';
import { PROVIDERS } from '../../core/fetching/providers.ts';
import type { ItemDetail } from '../../core/views.ts';
import type { Correction, PageInQuestion, PageToCorrect } from '../../core/web/site-rules/choice.ts';
import { siteNameOf } from '../../core/web/site-rules/describe.ts';
import { siteOf } from '../../core/web/site-rules/rule.ts';
import { countOf, formatAmount, formatTime } from '../../display/format.ts';
import { ask, attempt, confirmLoss } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { offerUndo } from '../shared/undo.tsx';
import { PricePicker } from './PricePicker.tsx';
import type { PricePick } from './picks.ts';

const FAILURE = 'The price was not corrected';

export const correctFetchedPrice = (collectionId: string, target: PageToCorrect, productUrl?: string) =>
  attempt(FAILURE, async () => {
    let page = (await fetching.storedPage(collectionId, target)) ?? (await fetchAgain(collectionId, target));
    while (page) {
      const outcome = await correct(collectionId, { ...page, productUrl }, target.url, true);
      page = outcome === 'fetch again' ? await fetchAgain(collectionId, target) : undefined;
    }
  });

/** For a fetcher that may not be saved yet. Resolves to whether a rule was saved. */
export async function correctTestedPrice(collectionId: string, { url, at }: Attempt): Promise<boolean> {
  let isSaved = false;
  await attempt(FAILURE, async () => {
    const page = await fetching.testedPage(url, at);
    if (!page)
      throw new LarderError('The page is not stored. Let the fetcher keep pages for a day, and test again.');
    isSaved = (await correct(collectionId, page, url)) === 'saved';
  });
  return isSaved;
}

export const correctSavedPrice = (collectionId: string, importId: string, productUrl?: string) =>
  attempt(FAILURE, async () =>
    correct(collectionId, { ...(await fetching.savedPage(collectionId, importId)), productUrl }),
  );

export async function correctItemPrice(
  collectionId: string,
  { importId, line, fetcherId }: NonNullable<ItemDetail['readFrom']>,
  productUrl: string | undefined,
): Promise<void> {
  if (!fetcherId) return correctSavedPrice(collectionId, importId, productUrl);
  await attempt(FAILURE, async () => {
    const record = JSON.parse(await store.rawLine(collectionId, importId, line));
    return correctFetchedPrice(collectionId, { fetcherId, url: record[PAGE_URL] }, record.url);
  });
}

async function fetchAgain(collectionId: string, target: PageToCorrect) {
  const provider = (await fetching.list(collectionId)).find(({ id }) => id === target.fetcherId)?.fetcher
    .provider;
  if (provider && provider !== 'direct') {
    const cost = `To show its prices, Larder asks ${PROVIDERS[provider].name} for the page once more, at its usual cost.`;
    if (!(await confirmLoss('Fetch the page again?', cost, 'Fetch it'))) return undefined;
  }
  const arriving = fetching.fetchPageAgain(collectionId, target);
  const isWanted = await ask<true>((reply) => {
    void arriving.catch(() => {}).then(() => reply(true));
    return (
      <Dialog
        title="Fetching the page"
        onCancel={() => reply()}
        actions={<CancelButton onClick={() => reply()} />}
      >
        <p role="status">Larder is fetching {target.url} to show its prices.</p>
      </Dialog>
    );
  });
  return isWanted && arriving;
}

/** `url` is set for a page that was fetched. */
async function correct(collectionId: string, page: PageInQuestion, url?: string, canFetchAgain = false) {
  const rule = new Map(await fetching.listSiteRules(collectionId)).get(siteOf(page.url));
  const pick = await ask<PricePick | 'fetch again'>((reply) => (
    <PricePicker page={page} rule={rule} reply={reply}>
      {canFetchAgain && page.time && (
        <p className="muted">
          As fetched on {formatTime(page.time)} UTC.{' '}
          <button type="button" className="link" onClick={() => reply('fetch again')}>
            Fetch it again
          </button>
        </p>
      )}
    </PricePicker>
  ));
  if (typeof pick !== 'object') return pick;
  const picked = await fetching.pickPrice(page, rule, pick.choice, pick.settled);
  const { site, formerCurrency } = picked;
  const done = `The price is ${formatAmount(picked.price, picked.currency)}. Larder will look there on every page of ${siteNameOf(site)}.`;
  await changeSiteRule(collectionId, { site, rule: picked.rule, formerCurrency, url }, done);
  return 'saved';
}

export async function changeSiteRule(
  collectionId: string,
  correction: Correction,
  done: string,
): Promise<void> {
  const { mended, doubted } = await fetching.setSiteRule(collectionId, correction);
  const effects = [
    mended > 0 && `${countOf(mended, 'stored page now reads', 'stored pages now read')} differently.`,
    doubted > 0 && `${countOf(doubted, 'earlier price is', 'earlier prices are')} marked as suspect.`,
  ];
  void offerUndo([done, ...effects].filter(Boolean).join(' '), () =>
    fetching.undoSiteRule(collectionId, correction.site),
  );
}
