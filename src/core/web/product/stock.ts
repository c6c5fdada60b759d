import { readStock } from '../../clean/stock.ts';
import { IN_STOCK, OUT_OF_STOCK } from '../../clean/stock-words.ts';
import { foldCase, vocabulary } from '../../clean/words.ts';
import { isButton } from './buttons.ts';
import { lineageOf } from './elements.ts';
import type { Layout } from './layout.ts';
import { gapBetween, type Span } from './page-text.ts';
import { withoutSalesTalk } from './sold-out.ts';
import { BUY } from './words.ts';

/** What a page shows of its product's stock. */
export interface ShownStock {
  inStock: boolean;
  /** Its buttons and its words agree, which outweighs markup. */
  isClear: boolean;
}

const MAX_STATEMENT_LENGTH = 50;
const MAX_STATEMENTS = 100;
/** Distances from the title or the price, in characters. */
const [BESIDE, REACH] = [200, 800];
/** With these, a statement is about a branch, an option or a seller, or is a question. */
const OF_SOMETHING_ELSE =
  vocabulary(`store, stores, pickup, collection, delivery, size*, colour*, color*, image*, seller*, sold by, rights,
  when, if, filiale*, markt, größe*, magasin*, taille*, tienda*, talla*, negozi*, sklep*, prodejn*, predajn*, магазин*, ?`);

export function stockShown(layout: Layout, price: Span | undefined): ShownStock | undefined {
  const anchors = [layout.title ?? [], price ?? []].flat();
  const isNear = (span: Span, reach: number) => anchors.some((anchor) => gapBetween(anchor, span) <= reach);
  const states = new Set(
    layout.buttons.filter((button) => isNear(button, 3 * REACH)).map(({ state }) => state),
  );
  const stated = statementOn(layout, (span) => isNear(span, REACH));
  // A "Sold out" before a working button may be a size's, or a style sheet may hide either.
  if (states.has('enabled') && [...states][0] === 'sold out')
    return stated === undefined ? undefined : { inStock: stated, isClear: false };
  // Themes keep a "Sold out" badge in every page, and leave it to a style sheet to hide it.
  if (states.has('enabled')) return { inStock: true, isClear: stated === true };
  if (states.has('sold out')) return { inStock: false, isClear: stated !== true };
  if (stated === undefined) return undefined;
  if (states.has('disabled')) return { inStock: stated, isClear: !stated };
  // Beside an offer to buy, one of the two is a template that is not on show.
  const isOffered = layout.text.runs.some(
    (run) =>
      isNear(run, BESIDE) &&
      run.text.length <= MAX_STATEMENT_LENGTH &&
      layout.regions.isOwn(run.element) &&
      BUY.test(foldCase(run.text)),
  );
  if (stated) return { inStock: true, isClear: false };
  if (isOffered) return undefined;
  // Any working button may be one that buys, in words that are not known.
  const hasButton = [...layout.text.spans].some(
    ([element, span]) =>
      isNear(span, REACH) &&
      isButton(element) &&
      !('disabled' in element.attribs) &&
      layout.regions.isOwn(element),
  );
  const isBesidePrice = price && statementOn(layout, (span) => gapBetween(span, price) <= BESIDE) === false;
  return { inStock: false, isClear: Boolean(isBesidePrice) && !hasButton };
}

/** The first few words near the product that say whether it can be had. */
function statementOn({ text, regions, title }: Layout, isNear: (span: Span) => boolean): boolean | undefined {
  const runs = text.runs.filter(
    (run) => run.text.length <= MAX_STATEMENT_LENGTH && run.start >= (title?.end ?? 0) - 100 && isNear(run),
  );
  for (const { text: words, element } of runs.slice(0, MAX_STATEMENTS)) {
    // A bare "yes" or number answers some other question.
    if (!/\p{L}{4}|[^\0-\u2fff]{2}/u.test(words) || element === title?.element || !regions.isOwn(element))
      continue;
    if (lineageOf(element, 3).some(({ name }) => /^(?:a|button|label|option)$/.test(name))) continue;
    const folded = withoutSalesTalk(words);
    if (!(IN_STOCK.test(folded) || OUT_OF_STOCK.test(folded))) continue;
    if (OF_SOMETHING_ELSE.test(foldCase(words))) continue;
    const stated = readStock(folded);
    if (typeof stated === 'boolean') return stated;
  }
  return undefined;
}
