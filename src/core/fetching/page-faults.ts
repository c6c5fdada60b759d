/** Why a page's records are not to be believed. */
import { foldCase } from '../clean/words.ts';
import { noticeOn, saysOnRequest } from '../web/notices.ts';
import type { Failure } from './attempt.ts';
import type { FoundRecord, PageView } from './page-view.ts';
import { leadsTo, listingMismatchOf, mayStandFor, mismatchOf } from './same-page.ts';

const PICK = 'If it shows one, you can pick the price.';

export interface Fault {
  outcome: Failure;
  note: string;
}

/** Why this is not the page that was asked for, whatever the rules. */
export function pageFaultOf(view: PageView): Fault | undefined {
  const { about, subject, isListing, marked } = view;
  const { before, item } = view.expected;
  const notice = !isNamedLikeNotice(view) && noticeOn(view.page);
  if (notice)
    return { outcome: notice, note: `The page says "${subject.heading ?? subject.title ?? view.text()}".` };
  const hasMoved = !leadsTo(about.url, subject.address);
  const wasOnlyLinks = before?.records === 0;
  if (!hasMoved && (wasOnlyLinks || (view.found.length === 0 && view.isBlank()))) return undefined;
  if (listsOthersInstead(view))
    return hasMoved
      ? { outcome: 'redirected', note: `It led to ${subject.address}` }
      : { outcome: 'wrong page', note: 'It shows a list of other products.' };
  if (isListing)
    return listingMismatchOf(about.url, subject, before?.subject) ?? strayListingOf(view, hasMoved);
  const { isAddressClaimed } = view;
  const arrival = { url: about.url, subject, product: marked, isAddressClaimed, text: () => view.text() };
  return mismatchOf(arrival, before?.subject, item) ?? variantFaultOf(view);
}

/** A link to a product that is gone often leads to its category, whose products nobody has asked for. */
function strayListingOf(
  { byRules, about, subject, expected }: PageView,
  hasMoved: boolean,
): Fault | undefined {
  if (byRules || !hasMoved || expected.before || about.via || mayStandFor(about.url, subject.address))
    return undefined;
  return { outcome: 'redirected', note: `It led to ${subject.address}` };
}

/** A T-shirt may be called "Error 404". */
function isNamedLikeNotice(view: PageView): boolean {
  const { subject, marked, product, ownPrice, expected } = view;
  const { before, item } = expected;
  const shown = foldCase([subject.heading, subject.title].join(' '));
  const names = [marked?.name, item?.name].flatMap((name) => (name ? foldCase(name) : []));
  if (names.some((name) => shown.includes(name)) && (marked || subject.priced > 0)) return true;
  if (subject.priced === 0) return false;
  if (before?.subject)
    return before.subject.heading === subject.heading && before.subject.title === subject.title;
  if (!view.byRules) return !item && product?.in_stock !== undefined;
  return !item && ownPrice !== undefined && !subject.showsMany && !view.isInCard(ownPrice);
}

/** What was one product's page now lists several, and that product is not among them. */
function listsOthersInstead({
  byRules,
  isListing,
  markup,
  about,
  expected: { before, item },
}: PageView): boolean {
  const wasOneItem = before ? !before.links && before.records === 1 : item !== undefined;
  return !byRules && isListing && wasOneItem && !markup.some(({ url }) => url && leadsTo(about.url, url));
}

function variantFaultOf({ byRules, product, expected }: PageView): Fault | undefined {
  const { variants: [followed] = [], isOtherVariant } = expected.before?.subject ?? {};
  if (byRules || !product) return undefined;
  if (product.is_other_variant && !isOtherVariant)
    return { outcome: 'wrong page', note: 'The page does not describe the variant that its address names.' };
  return followed !== undefined && ![product.variant, product.sku].includes(followed)
    ? { outcome: 'wrong page', note: `The variant ${followed} is gone. "Use anyway" follows another.` }
    : undefined;
}

/** Why the records are not to be believed, though the page is the right one. */
export function ruleFaultOf(view: PageView): Fault | undefined {
  const { found, byRules, isListing } = view;
  const { before, item } = view.expected;
  const { fields, key } = view.check.recipe;
  const lacking = (what: string): Fault => ({
    outcome: 'rules failed',
    note: byRules
      ? `The rules found no ${what}.`
      : `Larder found no ${what} on the page.${what === 'price' || what === 'product' ? ` ${PICK}` : ''}`,
  });
  if (view.isUnsure)
    return {
      outcome: 'rules failed',
      note: "Larder is not sure which price on the page is the product's. You can pick the price.",
    };
  if (found.length === 0) {
    if (isEmptiedListing(view)) return { outcome: 'empty', note: 'It lists nothing now.' };
    if ((before?.records || item) && !view.isBlank()) return lacking(byRules ? 'record' : 'product');
    return {
      outcome: 'empty',
      note: byRules
        ? 'No rule matched.'
        : `Larder found no product on the page.${view.isBlank() ? '' : ` ${PICK}`}`,
    };
  }
  const keyed = found.filter((one) => one.key !== undefined);
  if (keyed.length === 0) return lacking(key.join(' or '));
  if (fields.price && (isListing ? listingLostPrices(view, keyed) : lostItsPrice(view)))
    return lacking('price');
  const hadName = isListing ? before?.records : item?.name;
  return fields.name && hadName && !keyed.some(({ isNamed }) => isNamed) ? lacking('name') : undefined;
}

/** As the last page of a listing is, once the listing has shrunk. */
export function isEmptiedListing(view: PageView): boolean {
  const { subject, isListing, found } = view;
  const { title, heading } = view.expected.before?.subject ?? {};
  const isAsBefore =
    (title ?? heading) !== undefined && title === subject.title && heading === subject.heading;
  if (!isListing || found.length > 0 || !isAsBefore || view.prints(0) !== undefined) return false;
  // A page in the middle hides all after it, so it counts as failed.
  if (view.about.via && view.expected.before?.links?.length) return false;
  // A blank page may be waiting for its scripts to list the products.
  return !view.isBlank() || view.page.select('script').length === 0;
}

const lacksPrice = ({ isPriced, isExcused }: FoundRecord) => !isPriced && !isExcused;

function listingLostPrices({ byRules, expected: { before } }: PageView, keyed: FoundRecord[]): boolean {
  const unpriced = keyed.filter(lacksPrice).length;
  if (!before?.subject) return byRules && unpriced === keyed.length;
  return before.subject.priced > before.records / 2 && unpriced > keyed.length / 2;
}

function lostItsPrice(view: PageView): boolean {
  const { found, byRules, product, subject } = view;
  if (!found.some(lacksPrice) || (!found.some(({ isInStock }) => isInStock) && view.isSoldOut()))
    return false;
  if (!byRules && saysOnRequest(view.page)) return false;
  const isKnown = view.expected.item ?? view.expected.before;
  return isKnown ? subject.expectsPrice === true : byRules && (!product || 'price' in product);
}

/** Of a listing, the records that would blank their item's price though they show one, as when a sale has another class. */
export const wouldLosePrice = ({ expected }: PageView, found: FoundRecord) =>
  lacksPrice(found) && found.key !== undefined && expected.hasPrice(found.key) && found.showsAmount();
