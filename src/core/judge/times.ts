/** The doubts about when a file was scraped: a copy, a second file of one time, a time still to come. */
import { shareOf } from '../propose/stats.ts';
import { timeOfFile } from '../recipe/file-place.ts';
import { counted, spellTime } from '../wording.ts';
import { type Candidate, contextOf } from './candidate.ts';
import { latestFor } from './dates.ts';
import { exampleMoves, mostMove, movedAmong } from './moves.ts';
import { MINUTE } from './price-history.ts';
import { ACCEPT } from './question.ts';
import { makeOtherShop, namingOf, OTHER_SHOP, otherShopAnswer } from './sources.ts';
import type { Drop, Trial } from './trial.ts';

const isoOf = (time: number) => new Date(time).toISOString();

export function checkCopy(file: Candidate, { asker }: Drop): void {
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
export function checkFuture(trial: Trial, { asker, now }: Drop): void {
  const { file, group, offers } = trial;
  const latest = latestFor(now);
  const future = offers.find(({ time }) => time > latest);
  if (future && shareOf(offers, ({ time }) => time > latest) > 0.5) {
    const ownTime = timeOfFile({ ...contextOf(file), time: undefined }, group.recipe);
    const instead = [ownTime, file.modified].find((time) => time !== undefined && time <= latest) ?? now;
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
    });
    if (reply?.answer !== 'redate') return;
    file.settings.time = isoOf(instead);
  }
  file.settings.latest = latest;
  if (future) trial.read();
}

/** Asks about a file that has other values for items that another file has at the same time. */
export function checkSameTime(trial: Trial, drop: Drop, isSourceSure: boolean): void {
  const { file, comparison } = trial;
  const { simultaneous, items } = comparison;
  const conflicts = movedAmong(simultaneous);
  const pair = conflicts[0] ?? simultaneous[0];
  const other = pair && drop.history.fileOf(pair);
  if (!pair || !other || !isSecondOfItsTime(trial, other.recipeId === file.recipeId)) return;

  const later = laterTimeFor(trial, pair.seen.time + Math.max(MINUTE, file.modified - other.modified), drop);
  const isOneScrape = trial.offers.every(({ time }) => Math.abs(time - pair.offer.time) < 24 * 60 * MINUTE);
  const share = `${counted(conflicts.length, 'item', 'items')} of the ${items.toLocaleString('en-GB')} compared`;
  const isEvident =
    !isSourceSure && !other.isStored && namingOf(trial, drop).namesAnother && mostMove(simultaneous, 3);
  const reply = drop.asker.ask([file], {
    kind: 'sameTime',
    text:
      `${file.name} lands on the same time as ${other.name === file.name ? 'an earlier file of its name' : other.name}, ` +
      `${spellTime(pair.seen.time)}${conflicts.length > 0 ? `, and overwrites ${share}` : ''}. ` +
      'Is it a correction, another shop, or a later scrape?',
    examples: exampleMoves(conflicts),
    answers: [
      {
        id: 'correction',
        label: 'A correction',
        effect: 'Its values replace the earlier ones of that time, and nothing counts as a change',
        option: { correction: true },
      },
      otherShopAnswer(trial, drop),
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
    // The shop that an earlier file became is found by its name or its prices.
    isAskedEachTime: drop.files.answerTo('sameTime', file.recipeId, file.label) === OTHER_SHOP,
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, drop, reply);
  else if (reply?.answer === 'later') {
    file.settings.time = isoOf(later);
    trial.read();
  } else if (reply?.answer === 'correction') {
    file.settings.correction = drop.now + drop.files.all.size;
    if (pair.seen.time !== pair.offer.time) file.settings.time = isoOf(pair.seen.time);
    trial.read();
  }
}

/** The pages of one scrape share a few items, and two scrapers of one shop may differ over a few. */
function isSecondOfItsTime({ file, group, offers, comparison }: Trial, isSameScraper: boolean): boolean {
  const { simultaneous, items } = comparison;
  const conflicts = movedAmong(simultaneous).length;
  const overlap = simultaneous.length / items;
  if (!isSameScraper) return mostMove(simultaneous, 3);
  if (conflicts >= 5 && conflicts >= 0.3 * simultaneous.length) return true;
  if (offers[0]?.time !== file.modified) return conflicts > 0 && overlap >= 0.5;
  return conflicts > 0 ? overlap >= 0.2 : overlap >= 0.5 && !group.recipe.fields.price;
}

/** The first minute from a time on that no other file has taken. */
function laterTimeFor({ file, offers }: Trial, from: number, { history, now }: Drop): number {
  let time = Math.min(from, Math.max(now, (offers[0]?.time ?? 0) + MINUTE));
  const isTaken = () =>
    history.compare(
      file,
      offers.slice(0, 20).map((offer) => ({ ...offer, time })),
    ).simultaneous.length > 0;
  while (isTaken()) time += MINUTE;
  return time;
}
