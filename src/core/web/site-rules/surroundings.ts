import type { Element } from 'domhandler';
import { linkingBlockFinder } from '../linking-blocks.ts';
import { lineageOf } from '../product/elements.ts';
import { layoutOf } from '../product/layout.ts';
import { lengthOf } from '../product/page-text.ts';
import { perPage } from '../product/per-page.ts';
import { featuresOf, isMadeUp } from './features.ts';
import type { Role } from './roles.ts';

/** A price's own box has room for an old price, a saving and a note on tax. */
const MAX_BOX_LENGTH = 160;
const MAX_BOX_LEVELS = 5;
const MAX_BLOCK_LENGTH = 250;
const MAX_LEVELS = 14;
const MAX_FEATURES = 24;

export interface Surroundings {
  near: string[];
  around: string[];
  roles: Role[];
  /** The features of the linking block that it is in. */
  block: string[];
  /** The largest element around it that holds little else. */
  box?: Element | undefined;
}

/** Says where an element is, in relation to its page's title and to the cards of other products. */
export const surroundingsOn = perPage((page) => {
  const { text, title, regions } = layoutOf(page);
  const aroundTitle = new Set(title ? lineageOf(title.element) : []);
  const blockOf = linkingBlockFinder(page);
  const isSmall = (one: Element, most: number) => !aroundTitle.has(one) && lengthOf(text.spanOf(one)) <= most;

  return (element: Element): Surroundings => {
    const lineage = lineageOf(element, MAX_LEVELS).filter(({ name }) => name !== 'body' && name !== 'html');
    const box = lineage.filter(
      (one, level) => level === 0 || (level < MAX_BOX_LEVELS && isSmall(one, MAX_BOX_LENGTH)),
    );
    const near = new Set([...box.flatMap(featuresOf), `<${element.name}`]);
    const around = new Set(lineage.slice(box.length).flatMap(featuresOf));
    const { isCard, isAmongOthers, isFrame } = regions.of(element);
    const block = blockOf(element);
    const roles = {
      other: isCard || isAmongOthers,
      frame: isFrame,
      linked: block && isSmall(block, MAX_BLOCK_LENGTH),
    };
    return {
      near: [...near].slice(0, MAX_FEATURES),
      around: [...around].filter((one) => !near.has(one) && !isMadeUp(one)).slice(0, MAX_FEATURES),
      roles: (['other', 'frame', 'linked'] as const).filter((role) => roles[role]),
      block: block ? featuresOf(block) : [],
      box: box.at(-1),
    };
  };
});
