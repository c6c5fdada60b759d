/** Decides which shop a file is from, where its records do not say. */

import { partitionSourceOf, pathOf } from '../name-words.ts';
import { placeOf } from '../recipe/file-place.ts';
import { DEFAULT_SOURCE } from '../recipe/reading.ts';
import { contextOf } from './candidate.ts';
import type { KnownFile } from './known-files.ts';
import { describeMoves, exampleMoves, isUsualMove, mostMove, movedAmong, priced } from './moves.ts';
import { makeOtherShop, type Naming, namingOf, OTHER_SHOP, otherShopAnswer } from './naming.ts';
import type { Comparison } from './price-history.ts';
import { ACCEPT } from './question.ts';
import type { CheckState, Trial } from './trial.ts';

const SOURCES_COMPARED = 12;

/** Sets a file's source from its name, or from an earlier file's name. Returns whether the source is certain. */
export function takeSourceFromName(trial: Trial, { files }: CheckState): boolean {
  const { file, group, path } = trial;
  if (file.settings.source !== undefined) return true;
  const stated = trial.statedSource();
  const isConstant = group.recipe.source !== undefined && 'constant' in group.recipe.source;
  const alike = files.namedAlike(file);
  if (stated && (group.isGiven || !isConstant)) {
    const [renamed, other] = alike.filter(({ ownSource }) => ownSource === stated);
    const isOfRecords = !group.recipe.source || 'from' in group.recipe.source;
    if (renamed?.isSourceSet && !other) file.settings.source = renamed.source;
    else if (alike.length === 0 && isOfRecords) file.settings.source = partitionSourceOf(path);
    return true;
  }
  const named = files.sourceByName(file);
  if (named !== undefined && named !== placeOf(contextOf(file), group.recipe).source)
    file.settings.source = named;
  return named !== undefined && named === partitionSourceOf(path);
}

/** Where a scraper has several shops, a file belongs to the one whose prices it has. */
export function chooseAmongSources(trial: Trial, state: CheckState): void {
  const { file, comparison } = trial;
  const { files, asker } = state;
  const sources = [...new Set(files.latestOf(file.recipeId).map((one) => one.source))];
  const named = files.sourceByName(file);
  if (sources.length < 2 || (named !== undefined && agreementOf(comparison) >= 0.4)) return;

  const ranked = sources
    .slice(-SOURCES_COMPARED)
    .map((name) => ({ name, agreement: agreementOf(trial.compareAs(name)) }))
    .sort((a, b) => b.agreement - a.agreement);
  const [best, second] = ranked;
  const isClear = best && best.agreement >= Math.max(0.5, 1.5 * (second?.agreement ?? 0));
  const byPrices = isClear ? best.name : undefined;
  if (named !== undefined && (byPrices === undefined || byPrices === named || comparison.items < 4)) return;

  /** Only where the name and the prices do not contradict each other. */
  function evidentAnswer(): string | undefined {
    if (named !== undefined) return undefined;
    const hasNewName = files.namedAlike(file).length === 0 && namingOf(trial, state).difference !== 'none';
    if (hasNewName) return byPrices === undefined ? OTHER_SHOP : undefined;
    return byPrices && `source:${byPrices}`;
  }

  const known = ranked.map(({ name, agreement }) => ({
    id: name === named ? ACCEPT : `source:${name}`,
    label: name,
    effect: `${Math.round(100 * agreement)}% of its items are known there at the same price`,
    option: { source: name },
  }));
  const reply = asker.ask([file], {
    kind: 'source',
    about: byPrices ?? file.id,
    text:
      named === undefined
        ? `Which shop is ${file.name} from?`
        : `${file.name} is named like the files of ${named}, but has the prices of ${byPrices}. Which shop is it from?`,
    examples: [],
    answers: [...known, otherShopAnswer(trial, state)],
    evident: evidentAnswer(),
    isAskedEachTime: true,
  });
  const chosen = known.find(({ id }) => id === reply?.answer);
  if (chosen) trial.change(chosen.option);
  else if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, state, reply);
}

/** Asks about a file that joins a source with other prices under a new name, or with hardly any of its items. */
export function checkSource(trial: Trial, state: CheckState): void {
  const { earlier, difference } = namingOf(trial, state);
  if (!earlier || (earlier.isStored && !state.history.hasStored)) return;
  const doubt = otherPrices(trial, earlier, difference) ?? otherItems(trial, earlier, difference, state);
  if (!doubt) return;

  const { file, comparison } = trial;
  const [own, other] =
    file.name === earlier.name || (file.folder && earlier.folder && file.folder !== earlier.folder)
      ? [pathOf(file), pathOf(earlier)]
      : [file.name, earlier.name];
  const named =
    difference === 'none' ? `is named like ${other}, but` : `has a different name from ${other}, and`;
  const reply = state.asker.ask([file], {
    ...doubt,
    kind: 'source',
    text: `${own} ${named} ${doubt.finding}. Is it from the same shop?`,
    examples: exampleMoves(comparison.known),
    answers: [
      { id: ACCEPT, label: 'The same shop', effect: doubt.effect, option: { accept: true } },
      otherShopAnswer(trial, state),
    ],
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, state, reply);
}

/** The more a name differs, the less the prices need to. */
function otherPrices(
  { comparison: { known }, group }: Trial,
  earlier: KnownFile,
  difference: Naming['difference'],
) {
  const isUnusual = mostMove(known, 5) && !isUsualMove(known);
  const isInDoubt = {
    none: false,
    added: isUnusual,
    replaced: mostMove(known, 5),
    another: movedAmong(known).length > 0 && (!group.isGiven || known.length >= 3),
  }[difference];
  if (!isInDoubt) return undefined;
  return {
    finding: describeMoves(known),
    effect: 'The differences count as changes of its prices',
    evident: difference === 'another' && isUnusual && !earlier.isStored ? OTHER_SHOP : undefined,
  };
}

function otherItems(
  trial: Trial,
  earlier: KnownFile,
  difference: Naming['difference'],
  { history }: CheckState,
) {
  const { file, group, comparison, offers, source } = trial;
  const { known, simultaneous, items } = comparison;
  const isStranger = items >= 5 && known.length + simultaneous.length <= 0.1 * items;
  if (!isStranger || group.isGiven || earlier.recipeId !== file.recipeId) return undefined;
  // The pages or categories of one scrape have nothing in common either.
  const isSameDay = history.hasScrapeNear(source, offers[0]?.time ?? 0);
  if (isSameDay && (difference === 'none' || !earlier.isStored)) return undefined;
  return {
    finding: 'nearly all of its items are new',
    effect: `Its items join those of ${source === DEFAULT_SOURCE ? 'the earlier files' : source}${isSameDay ? '' : ', and the earlier ones go missing'}`,
    unattended: isSameDay || difference !== 'another' ? ACCEPT : undefined,
  };
}

/** The share of a file's items that are known at its price. */
function agreementOf({ items, known, simultaneous }: Comparison): number {
  const pairs = [...known, ...simultaneous];
  const compared = priced(pairs).length > 0 ? priced(pairs) : pairs;
  return (compared.length - movedAmong(compared).length) / items || 0;
}
