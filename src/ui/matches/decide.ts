import { matching } from '../../client/matching.ts';
import { type ItemPair, pairKey, type Verdict } from '../../core/matching/decisions.ts';
import { countOf } from '../../display/format.ts';
import { confirmLoss } from '../shared/ask.tsx';
import { askWhichLeaves } from './which-leaves.tsx';

/**
 * Records a verdict, and resolves to what undoes it, or to nothing if the user thinks better of it. `isReview` says
 * that the user has this pair's earlier verdict before them, so that changing it needs no question.
 */
export async function decide(collectionId: string, pair: ItemPair, verdict: Verdict, isReview = false) {
  const product = verdict === 'same' ? [] : await matching.viewSharedProduct(collectionId, pair);
  if (verdict !== 'same' && product.length > 2) {
    const leaver = await askWhichLeaves(pair, product, verdict === 'other-pack');
    const group = product.map(({ id }) => id);
    return leaver === undefined ? undefined : matching.unlinkItem(collectionId, leaver, group, verdict);
  }
  const obstacles = verdict === 'different' ? [] : await matching.listObstacles(collectionId, pair, verdict);
  const unseen = obstacles.filter((other) => !isReview || pairKey(other) !== pairKey(pair));
  const consequence = `You have said that these items, or others linked to them, are not the same product. Linking them takes back ${countOf(unseen.length, 'such decision')}.`;
  if (unseen.length > 0 && !(await confirmLoss('Link them after all?', consequence, 'Link')))
    return undefined;
  return matching.decideMatches(collectionId, [pair], verdict, obstacles);
}
