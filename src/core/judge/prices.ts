/** Asks about a file that would move most known prices in a way that no shop does. */
import { shiftedBy } from '../recipe/file-amounts.ts';
import { spellPrice } from '../wording.ts';
import {
  describeMoves,
  exampleMoves,
  farFactorOf,
  isLargeMove,
  isUsualMove,
  mostMove,
  movedAmong,
} from './moves.ts';
import { makeOtherShop, OTHER_SHOP, otherShopAnswer } from './naming.ts';
import type { Pair } from './price-history.ts';
import { ACCEPT, type Answer } from './question.ts';
import type { CheckState, Trial } from './trial.ts';

const REAL = { id: ACCEPT, label: 'The prices really changed', option: { accept: true } };

export function checkPrices(trial: Trial, state: CheckState, isSourceSure: boolean): void {
  const { file, comparison } = trial;
  const { known } = comparison;
  const others = () => (isSourceSure || file.relation === 'grown' ? [] : [otherShopAnswer(trial, state)]);
  const factor = farFactorOf(known);
  const isSameShop = file.settings.answers?.source === ACCEPT;
  // Due pages are chosen for being likely to have changed.
  const isExpected = isSameShop || known.length <= state.duePages;
  if (factor) checkFactor(trial, state, factor, others());
  else if (mostMove(known, 8) && !isUsualMove(known) && !isExpected) checkMoves(trial, state, others());
}

function checkMoves(trial: Trial, state: CheckState, others: Answer[]): void {
  const {
    file,
    comparison: { known },
  } = trial;
  const reply = state.asker.ask([file], {
    kind: 'moves',
    text: `With ${file.name}, ${describeMoves(known)}. Did they really change?`,
    examples: exampleMoves(known),
    answers: [{ ...REAL, effect: 'They count as changes, and may raise alerts' }, ...others],
    isAskedEachTime:
      state.files.answerTo('moves', file.recipeId, file.label) !== ACCEPT || isLargeMove(known),
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, state, reply);
}

function checkFactor(trial: Trial, state: CheckState, factor: number, others: Answer[]): void {
  const { file, group, comparison } = trial;
  const moved = movedAmong(comparison.known);
  const size = Math.max(factor, 1 / factor);
  const places = Math.round(Math.log10(size));
  const isPowerOfTen = places <= 4 && Math.abs(Math.log10(size) - places) < 0.15;
  const [earlier, another] = new Set(moved.map((pair) => state.history.fileOf(pair)));
  const larger = ({ offer, seen }: Pair) => (factor > 1 ? offer : seen).price;
  const example = moved.map(larger).find((price) => shiftedBy(places, price) !== price);
  // An earlier file can be mended only if all those prices came from it, and it came in one piece.
  const isMendable = !another && !earlier?.hasGrown;
  const atFault = factor > 1 ? file : isMendable ? earlier : undefined;
  const mend = `${factor > 1 ? 'scale' : 'scale-earlier'}:${places}`;
  const mends =
    isPowerOfTen && atFault && example && group.recipe.fields.price?.from
      ? [
          {
            id: mend,
            label: `The prices ${atFault === file ? 'in this file' : `in ${atFault.name}`} have lost their decimal mark`,
            effect: `${spellPrice(example)} is read as ${spellPrice(String(shiftedBy(places, example)))}`,
            option: { scale: places },
          },
        ]
      : [];
  const times = (isPowerOfTen ? 10 ** places : Number(size.toPrecision(2))).toLocaleString('en-GB');
  const reply = state.asker.ask([file], {
    kind: 'factor',
    about: mend,
    text: `Most prices in ${file.name} are about ${times} times ${factor > 1 ? 'higher' : 'lower'} than those that are known. What happened?`,
    examples: exampleMoves(moved),
    answers: [
      ...mends,
      ...others,
      { ...REAL, effect: 'They count as suspect until you accept the new level on the Health screen' },
    ],
    isAskedEachTime: factor < 1 || state.files.answerTo('factor', file.recipeId, file.label) !== mend,
  });
  if (reply?.answer === OTHER_SHOP) makeOtherShop(trial, state, reply);
  if (reply?.answer !== mend || !atFault) return;
  const names = ['price', 'regular_price'].filter((name) => group.recipe.fields[name]?.from);
  const shifts = Object.fromEntries(names.map((name) => [name, places]));
  if (atFault === file) file.settings.shifts = shifts;
  else {
    state.edits.set(atFault.id, { shifts });
    state.history.reprice(atFault.id, (price) => price && String(shiftedBy(places, price)));
  }
  trial.read();
}
