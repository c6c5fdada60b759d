/** Decides which shop a file is from, where its records do not say. */
import { unusedName } from '../file-names.ts';
import { placeOf } from '../recipe/file-place.ts';
import { DEFAULT_SOURCE } from '../recipe/reading.ts';
import { contextOf } from './candidate.ts';
import { writtenDateOf } from './dates.ts';
import type { KnownFile } from './known-files.ts';
import { describeMoves, exampleMoves, isUsualMove, mostMove, movedAmong, priced } from './moves.ts';
import { labelOfPath, partitionSourceOf, pathOf, wordsOnlyIn } from './names.ts';
import type { Comparison } from './price-history.ts';
import { ACCEPT, type Answer, type Reply } from './question.ts';
import type { Drop, Trial } from './trial.ts';

export const OTHER_SHOP = 'other shop';
const SOURCES_COMPARED = 12;
/** A scraper whose files have had this many names for one shop names them by something else. */
const MEANINGLESS_NAMES = 3;

/** How a file's name stands to those of the files that its source has had. */
export interface Naming {
  /** The source's latest file. */
  earlier?: KnownFile;
  /** The words of its name that none of them has. */
  ownWords: string[];
  /** The two names are alike and dated, but for one having its own words in place of the other's. */
  namesAnother: boolean;
}

/** Gives a file the source that its name, or the name of an earlier file, gives. Returns whether it is beyond question. */
export function takeSourceFromName(trial: Trial, { files }: Drop): boolean {
  const { file, group, path } = trial;
  if (file.settings.source !== undefined) return true;
  const stated = trial.statedSource();
  const isConstant = group.recipe.source !== undefined && 'constant' in group.recipe.source;
  const alike = files.namedAlike(file.recipeId, path);
  if (stated && (group.isGiven || !isConstant)) {
    const [renamed, other] = alike.filter(({ ownSource }) => ownSource === stated);
    const isOfRecords = !group.recipe.source || 'from' in group.recipe.source;
    if (renamed?.isSourceSet && !other) file.settings.source = renamed.source;
    else if (alike.length === 0 && isOfRecords) file.settings.source = partitionSourceOf(path);
    return true;
  }
  const named = files.sourceByName(file.recipeId, path);
  if (named !== undefined && named !== placeOf(contextOf(file), group.recipe).source)
    file.settings.source = named;
  return named !== undefined && named === partitionSourceOf(path);
}

export function namingOf(trial: Trial, { files, now }: Drop): Naming {
  const { file, path, source } = trial;
  const ofSource = (some: Iterable<KnownFile>) => [...some].filter((one) => one.source === source);
  const siblings = ofSource(files.latestOf(file.recipeId));
  const earlier = siblings.at(-1) ?? ofSource(files.all.values()).at(-1);
  const isUsual = siblings.length >= MEANINGLESS_NAMES || files.sourceByName(file.recipeId, path) === source;
  if (!earlier || isUsual) return { earlier, ownWords: [], namesAnother: false };
  const ownWords = wordsOnlyIn(path, (siblings.length > 0 ? siblings : [earlier]).map(pathOf).join('/'));
  const isDated = (name: string) => writtenDateOf({ name, title: '' }, now)?.isGuess === false;
  const replaces =
    siblings.length > 0 && ownWords.length > 0 && wordsOnlyIn(pathOf(earlier), path).length > 0;
  return { earlier, ownWords, namesAnother: replaces && isDated(file.name) && isDated(earlier.name) };
}

/** Where a scraper has several shops, a file belongs to the one whose prices it has. */
export function chooseAmongSources(trial: Trial, drop: Drop): void {
  const { file, path, source } = trial;
  const { files, asker } = drop;
  const sources = [...new Set(files.latestOf(file.recipeId).map((one) => one.source))];
  const named = files.sourceByName(file.recipeId, path);
  if (sources.length < 2 || (named !== undefined && agreementOf(trial.comparison) >= 0.4)) return;

  const ranked = sources
    .slice(-SOURCES_COMPARED)
    .map((name) => ({ name, agreement: agreementOf(trial.compareAs(name)) }))
    .sort((a, b) => b.agreement - a.agreement);
  const [best, second] = ranked;
  const clear =
    best && best.agreement >= 0.5 && best.agreement >= 1.5 * (second?.agreement ?? 0) ? best.name : undefined;
  if (named !== undefined && (!clear || clear === named || trial.comparison.items < 4)) return;

  const other = otherShopAnswer(trial, drop);
  const hasNewName =
    named === undefined &&
    files.namedAlike(file.recipeId, path).length === 0 &&
    namingOf(trial, drop).ownWords.length > 0;
  const reply = asker.ask([file], {
    kind: 'source',
    about: clear ?? 'which',
    text:
      named === undefined
        ? `Which shop is ${file.name} from?`
        : `${file.name} is named as the files of ${source} are, but has the prices of ${clear}. Which shop is it from?`,
    examples: [],
    answers: [
      ...ranked.map(({ name, agreement }) => ({
        id: name === named ? ACCEPT : `from ${name}`,
        label: name,
        effect: `${Math.round(100 * agreement)}% of its items are known there at the same price`,
        option: { source: name },
      })),
      other,
    ],
    evident:
      named !== undefined
        ? undefined
        : hasNewName
          ? clear
            ? undefined
            : OTHER_SHOP
          : clear && `from ${clear}`,
    isAskedEachTime: true,
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, drop, reply);
  else if (reply && reply.answer !== ACCEPT) setSource(trial, reply.answer.replace('from ', ''));
}

/** Asks about a file that joins a source under a new name, or with hardly any of its items. */
export function checkSource(trial: Trial, drop: Drop): void {
  const { file, group, comparison, offers, source } = trial;
  const { known, items } = comparison;
  const { earlier, ownWords, namesAnother } = namingOf(trial, drop);
  if (!earlier || (earlier.isStored && !drop.history.hasStored)) return;
  const isRenamed = ownWords.length > 0;
  const isNameEnough = namesAnother && (!group.isGiven || known.length >= 3);
  const doPricesDiffer = isNameEnough ? movedAmong(known).length > 0 : mostMove(known, 5);
  const isStranger =
    earlier.recipeId === file.recipeId &&
    items >= 5 &&
    known.length + comparison.simultaneous.length <= 0.1 * items;
  const isSameDay = drop.history.hasScrapeNear(source, offers[0]?.time ?? 0);
  // The pages or categories of one scrape have nothing in common either.
  const mayBeAPage = isSameDay && (!isRenamed || !earlier.isStored);
  const hasOtherPrices = isRenamed && doPricesDiffer;
  if (!hasOtherPrices && (!isStranger || mayBeAPage || group.isGiven)) return;

  const named = isRenamed
    ? `is named otherwise than ${earlier.name === file.name || earlier.folder !== file.folder ? pathOf(earlier) : earlier.name}`
    : `is named as ${earlier.name} is`;
  const isEvident = namesAnother && !earlier.isStored && mostMove(known, 5) && !isUsualMove(known);
  const reply = drop.asker.ask([file], {
    kind: 'source',
    text: hasOtherPrices
      ? `${file.name} ${named}, and ${describeMoves(known)}. Is it from the same shop?`
      : `${file.name} ${named}, ${isRenamed ? 'and' : 'but'} nearly all of its items are new. Is it from the same shop?`,
    examples: exampleMoves(known),
    answers: [
      {
        id: ACCEPT,
        label: 'The same shop',
        effect: hasOtherPrices
          ? 'The differences count as changes of its prices'
          : `Its items join those of ${source === DEFAULT_SOURCE ? 'the earlier files' : source}${isSameDay ? '' : ', and the earlier ones go missing'}`,
        option: { accept: true },
      },
      otherShopAnswer(trial, drop),
    ],
    evident: isEvident ? OTHER_SHOP : undefined,
    unattended: !hasOtherPrices && (isSameDay || !namesAnother) ? ACCEPT : undefined,
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, drop, reply);
}

export function otherShopAnswer(trial: Trial, drop: Drop): Answer {
  const sourceName = newSourceName(trial, drop);
  const earlierName = nameForEarlier(trial, drop);
  return {
    id: OTHER_SHOP,
    label: 'Another shop, with a source of its own',
    effect: `Its items get a history of their own${earlierName ? `, and the earlier files' source is named ${earlierName}` : ''}`,
    option: { source: sourceName },
    sourceName,
  };
}

export function makeOtherShop(trial: Trial, drop: Drop, { sourceName }: Reply): void {
  const [name, earlierName] = [sourceName?.trim() || newSourceName(trial, drop), nameForEarlier(trial, drop)];
  if (earlierName && earlierName !== name) drop.renames.set(trial.source, earlierName);
  setSource(trial, name);
}

function setSource(trial: Trial, source: string): void {
  trial.file.settings.source = source;
  trial.read();
}

function newSourceName(trial: Trial, drop: Drop): string {
  const taken = [...drop.files.all.values()].map(({ source }) => source);
  const words = wordsOnlyIn(trial.path, pathOf(namingOf(trial, drop).earlier ?? { name: '' }));
  return unusedName(words.join(' ') || 'other shop', [...taken, ...drop.renames.values()]);
}

/** Once a second shop is named by its files, so is the first, if it has no name yet. */
function nameForEarlier(trial: Trial, drop: Drop): string | undefined {
  const { source, path } = trial;
  if (source !== DEFAULT_SOURCE || drop.renames.has(source) || !drop.canRename(source)) return undefined;
  const paths = [...drop.files.all.values()].filter((one) => one.source === source).map(pathOf);
  const [only = '', other] = new Map(paths.map((one) => [labelOfPath(one), one])).values();
  return (other === undefined && wordsOnlyIn(only, path).join(' ')) || undefined;
}

/** The share of a file's items that are known at its price. */
function agreementOf({ items, known, simultaneous }: Comparison): number {
  const pairs = [...known, ...simultaneous];
  const compared = priced(pairs).length > 0 ? priced(pairs) : pairs;
  return (compared.length - movedAmong(compared).length) / items || 0;
}
