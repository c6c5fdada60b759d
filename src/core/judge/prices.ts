/** Asks about a file that would move most known prices as no shop does. */
import { shiftedBy } from '../recipe/file-amounts.ts';
import { spellPrice } from '../wording.ts';
import { describeMoves, exampleMoves, farFactorOf, isUsualMove, mostMove, movedAmong } from './moves.ts';
import type { Pair } from './price-history.ts';
import { ACCEPT, type Answer } from './question.ts';
import { makeOtherShop, OTHER_SHOP, otherShopAnswer } from './sources.ts';
import type { Drop, Trial } from './trial.ts';

const REAL = { id: ACCEPT, label: 'The prices really changed', option: { accept: true } };

export function checkPrices(trial: Trial, drop: Drop, isSourceSure: boolean): void {
  const { file, comparison } = trial;
  const { known } = comparison;
  const others = () => (isSourceSure || file.relation === 'grown' ? [] : [otherShopAnswer(trial, drop)]);
  const factor = farFactorOf(known);
  const isSameShop = file.settings.answers?.source === ACCEPT;
  if (factor) checkFactor(trial, drop, factor, others());
  else if (mostMove(known, 8) && !isUsualMove(known) && !isSameShop) checkMoves(trial, drop, others());
}

function checkMoves(trial: Trial, drop: Drop, others: Answer[]): void {
  const {
    file,
    comparison: { known },
  } = trial;
  const reply = drop.asker.ask([file], {
    kind: 'moves',
    text: `With ${file.name}, ${describeMoves(known)}. Did they really change?`,
    examples: exampleMoves(known),
    answers: [{ ...REAL, effect: 'They count as changes, and may raise alerts' }, ...others],
    isAskedEachTime: drop.files.answerTo('moves', file.recipeId, file.label) !== ACCEPT,
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, drop, reply);
}

function checkFactor(trial: Trial, drop: Drop, factor: number, others: Answer[]): void {
  const { file, group, comparison } = trial;
  const moved = movedAmong(comparison.known);
  const size = Math.max(factor, 1 / factor);
  const places = Math.round(Math.log10(size));
  const isPowerOfTen = places <= 4 && Math.abs(Math.log10(size) - places) < 0.15;
  const [earlier, another] = new Set(moved.map((pair) => drop.history.fileOf(pair)));
  const larger = ({ offer, seen }: Pair) => (factor > 1 ? offer : seen).price;
  const example = moved.map(larger).find((price) => shiftedBy(places, price) !== price);
  // An earlier file can be mended only if it is the one that all those prices came from.
  const atFault = factor > 1 ? file : another ? undefined : earlier;
  const mend = `${factor > 1 ? 'scale' : 'scale the earlier'} ${places}`;
  const mends =
    isPowerOfTen && atFault && example
      ? [
          {
            id: mend,
            label: `The prices ${atFault === file ? 'in this file' : `in ${atFault.name}`} have lost their decimal mark`,
            effect: `${spellPrice(example)} is read as ${spellPrice(String(shiftedBy(places, example)))}`,
            option: { scale: places },
          },
        ]
      : [];
  const times = Number(size.toPrecision(2)).toLocaleString('en-GB');
  const reply = drop.asker.ask([file], {
    kind: 'factor',
    about: mend,
    text: `Most prices in ${file.name} are about ${times} times ${factor > 1 ? 'higher' : 'lower'} than those that are known. What happened?`,
    examples: exampleMoves(moved),
    answers: [
      ...mends,
      ...others,
      { ...REAL, effect: 'They count as suspect until later scrapes bear them out' },
    ],
    isAskedEachTime: factor < 1 || drop.files.answerTo('factor', file.recipeId, file.label) !== mend,
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, drop, reply);
  if (reply?.answer !== mend || !atFault) return;
  const names = ['price', 'regular_price'].filter((name) => Object.hasOwn(group.recipe.fields, name));
  const shifts = Object.fromEntries(names.map((name) => [name, places]));
  if (atFault === file) file.settings.shifts = shifts;
  else {
    drop.edits.set(atFault.id, { shifts });
    drop.history.reprice(atFault.id, (price) => price && String(shiftedBy(places, price)));
  }
  trial.read();
}
