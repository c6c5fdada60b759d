import type { Page } from '../page.ts';
import { layoutOf } from '../product/layout.ts';
import type { Span } from '../product/page-text.ts';
import type { Candidate } from './candidates.ts';
import type { PriceChoice } from './choice.ts';

/** Words of this length have probably been cut. */
const CUT_LENGTH = 55;

/** The words that help a person to find an amount on the page. */
export function wordsAround(
  { before, after, span }: Candidate,
  page: Page,
): Pick<PriceChoice, 'before' | 'after' | 'above'> {
  const own = {
    before: tidied(span && before.length >= CUT_LENGTH ? before.replace(/^\S* /, '…') : before),
    after: tidied(after.length >= CUT_LENGTH ? after.replace(/ \S*$/, '…') : after),
  };
  return own.before || own.after || !span ? own : { ...own, above: lineAbove(span, page) };
}

function lineAbove({ start }: Span, page: Page): string | undefined {
  const { text, title } = layoutOf(page);
  const passed = text.text.slice(Math.max(start - CUT_LENGTH, 0), start);
  const line = /\n([^\n]*\p{L}{3}[^\n]*)\n$/u.exec(passed)?.[1]?.replaceAll('\t', ' ');
  return line === title?.name ? undefined : line;
}

/** The words are cut at the next amount, which can leave one bracket of a pair, or a dash and nothing else. */
function tidied(words: string): string {
  const trimmed = words.replace(/^[\s)\],;|]+|[\s([|]+$/g, '').replace(/^([^(]*)\)/, '$1');
  return /[\p{L}\p{N}]/u.test(trimmed) ? trimmed : '';
}
