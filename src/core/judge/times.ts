/** The doubts about when a file was scraped: a copy, a second file of one time, a time still to come. */
import { DAY, MINUTE } from '../days.ts';
import { medianOf, shareOf } from '../propose/stats.ts';
import { timeOfFile } from '../recipe/file-place.ts';
import { counted, spellTime } from '../wording.ts';
import { type Candidate, contextOf } from './candidate.ts';
import { latestFor } from './dates.ts';
import { exampleMoves, farFactorOf, isUsualMove, mostMove, movedAmong } from './moves.ts';
import { makeOtherShop, namingOf, OTHER_SHOP, otherShopAnswer } from './naming.ts';
import { ACCEPT } from './question.ts';
import type { CheckState, Trial } from './trial.ts';

/** A scraper of next month's prices is not asked about them daily, but is about next year's. */
const NEAR_FUTURE = 100 * DAY;

const isoOf = (time: number) => new Date(time).toISOString();

export function checkCopy(file: Candidate, { asker }: CheckState): void {
  const reply = asker.ask([file], {
    kind: 'copy',
    text: `${file.name} was imported before. Only its modification time is new, and its records carry no time. What is it?`,
    examples: [],
    answers: [
      {
        id: 'copy',
        label: 'A copy of the same scrape',
        effect: 'Nothing changes',
        option: { newScrape: false },
      },
      {
        id: 'later',
        label: 'A later scrape where nothing changed',
        effect: `Its items are seen again on ${spellTime(file.modified)}`,
        option: { newScrape: true },
      },
    ],
    unattended: 'copy',
  });
  if (reply?.answer === 'copy') file.relation = 'repeat';
}

/** A few records from the future are rejected as problems. If most are, the file's dates are at fault. */
export function checkFuture(trial: Trial, { asker, files, now }: CheckState): void {
  const { file, group, offers } = trial;
  const latest = latestFor(now);
  const future = offers.find(({ time }) => time > latest);
  if (future && shareOf(offers, ({ time }) => time > latest) > 0.5) {
    const ownTime = timeOfFile({ ...contextOf(file), time: undefined }, group.recipe);
    const instead = [ownTime, file.modified].find((time) => time !== undefined && time <= latest) ?? now;
    const isNear = offers.every(({ time }) => time < now + NEAR_FUTURE);
    const redate = {
      id: 'redate',
      label: 'The date is wrong',
      effect: `All of it counts as scraped on ${spellTime(instead)}`,
      option: { dateFrom: 'modified' as const },
    };
    const reply = asker.ask([file], {
      kind: 'future',
      text: `${file.name} is dated ${spellTime(future.time)}, which is still to come. Is that right?`,
      examples: [],
      answers: [
        ...(file.relation === 'grown' ? [] : [redate]),
        {
          id: ACCEPT,
          label: 'The date is right',
          effect: 'Its prices count as the current ones until then, whatever is scraped meanwhile',
          option: { accept: true },
        },
      ],
      isAskedEachTime: !isNear && files.answerTo('future', file.recipeId) === ACCEPT,
    });
    // The answer covers dates like the usual one, and not a stray record that is decades later.
    const usual = medianOf(offers.map(({ time }) => time)) ?? now;
    if (reply?.answer === ACCEPT)
      file.settings.latest = now + NEAR_FUTURE + (reply.by === 'earlier answer' ? 0 : 2 * (usual - now));
    if (reply?.answer !== 'redate') return;
    file.settings.time = isoOf(instead);
  }
  file.settings.latest = latest;
  if (future) trial.read();
}

/** Asks about a file that has other values for items that another file has at the same time. */
export function checkSameTime(trial: Trial, state: CheckState, isSourceSure: boolean): void {
  const { file, comparison } = trial;
  const { simultaneous, items } = comparison;
  const conflicts = movedAmong(simultaneous);
  const pair = conflicts[0] ?? simultaneous[0];
  const other = pair && state.history.fileOf(pair);
  if (!pair || !other || !isSecondOfItsTime(trial, other.recipeId === file.recipeId)) return;

  const savedLater = file.modified - other.modified;
  // A file that is rewritten days later under the same name is newer than the date in that name.
  const isRewritten = other.name === file.name && savedLater > DAY / 2 && file.modified > pair.seen.time;
  const later = laterTimeFor(
    trial,
    isRewritten ? file.modified : pair.seen.time + Math.max(MINUTE, savedLater),
    state,
  );
  const isOneScrape = trial.offers.every(({ time }) => Math.abs(time - pair.offer.time) < DAY);
  const share = `${conflicts.length.toLocaleString('en-GB')} of the ${counted(items, 'item', 'items')} compared`;
  const isEvident =
    !isSourceSure &&
    !other.isStored &&
    namingOf(trial, state).difference === 'another' &&
    mostMove(simultaneous, 3);
  const isSavedSecondsApart = file.datedName !== undefined && pair.seen.time !== pair.offer.time;
  const reply = state.asker.ask([file], {
    kind: 'sameTime',
    text:
      `${file.name} ${isSavedSecondsApart ? 'was saved within a minute of' : 'lands on the same time as'} ${other.name === file.name ? 'an earlier file of its name' : other.name}, ` +
      `${spellTime(pair.seen.time)}${conflicts.length > 0 ? `, and would overwrite ${share}` : ''}. ` +
      'Is it a correction, another shop, or a later scrape?',
    examples: exampleMoves(conflicts),
    answers: [
      {
        id: 'correction',
        label: 'A correction',
        effect: 'Its values replace the earlier ones of that time, and history shows only the new ones',
        option: { correction: true },
      },
      otherShopAnswer(trial, state),
      ...(isOneScrape
        ? [
            {
              id: 'later',
              label: 'A later scrape',
              effect: `It counts as scraped on ${spellTime(later)}, and its differences as changes`,
              option: { newScrape: true },
            },
          ]
        : []),
    ],
    evident: isEvident ? OTHER_SHOP : undefined,
    isAskedEachTime: !coversThis(state.files.answerTo('sameTime', file.recipeId, file.label), trial),
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, state, reply);
  else if (reply?.answer === 'later') trial.change({ time: isoOf(later) });
  else if (reply?.answer === 'correction') {
    const time = pair.seen.time === pair.offer.time ? file.settings.time : isoOf(pair.seen.time);
    trial.change({ correction: state.now + state.files.all.size, time });
  }
}

/**
 * Whether an earlier answer applies to this file too. "Another shop" does not, since that shop is found by name or
 * prices. A correction of most prices may as well be another shop, and no answer covers a lost decimal mark.
 */
function coversThis(
  earlierAnswer: string | undefined,
  { file, comparison: { simultaneous } }: Trial,
): boolean {
  // It may be a stray copy of the very file that was corrected.
  if (earlierAnswer === 'correction' && file.relation === 'returned') return false;
  if (earlierAnswer === OTHER_SHOP || farFactorOf(simultaneous) !== undefined) return false;
  return !mostMove(simultaneous, 5) || (earlierAnswer === 'later' && isUsualMove(simultaneous));
}

/** The pages of one scrape share a few items, and two scrapers of one shop may differ over a few. */
function isSecondOfItsTime({ file, group, offers, comparison }: Trial, isSameScraper: boolean): boolean {
  const { simultaneous, items } = comparison;
  const conflicts = movedAmong(simultaneous).length;
  const overlap = simultaneous.length / items;
  if (file.relation === 'returned') return true;
  if (!isSameScraper) return mostMove(simultaneous, 3);
  if (conflicts >= 5 && conflicts >= 0.3 * simultaneous.length) return true;
  if (offers[0]?.time !== file.modified) return conflicts > 0 && overlap >= 0.5;
  return conflicts > 0 ? overlap >= 0.2 : overlap >= 0.5 && !group.recipe.fields.price;
}

/** The first minute from a time on that no other file has taken. */
function laterTimeFor({ file, offers }: Trial, from: number, { history, now }: CheckState): number {
  let time = Math.min(from, Math.max(now, (offers[0]?.time ?? 0) + MINUTE));
  const isTaken = () =>
    history.compare(
      file,
      offers.slice(0, 20).map((offer) => ({ ...offer, time })),
    ).simultaneous.length > 0;
  while (isTaken()) time += MINUTE;
  return time;
}
