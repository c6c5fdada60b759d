/** What a column asks for, in pixels. */
export interface ColumnNeed {
  heading: number;
  /** Of its widest cell so far, on one line. */
  content: number;
  isName?: boolean;
  wraps?: boolean;
}

/** Lines break between words, so two of them need more than half the width of one. */
const TWO_LINES = 0.6;
const THREE_LINES = 0.4;
/** Text is not wrapped to less than `tight`, nor to less than `usual` in a table that has to scroll anyway. */
const NAME = { tight: 200, usual: 320, most: 400 };
const TEXT = { tight: 150, usual: 200, most: 300 };
/** Below the first width, cards take over from text that is cut; below the second, from scrolling sideways. */
const PHONE = 600;
const TABLET = 800;
const NARROWEST_TEXT = 60;
const NARROWEST_LONG_HEADING = 120;

const sum = (widths: number[]) => widths.reduce((total, width) => total + width, 0);

/** A long heading, such as a shop's name, wraps but is never cut. */
const headingOnTwoLines = (heading: number) =>
  Math.min(heading, Math.max(TEXT.tight, Math.ceil(heading * TWO_LINES)));

/** It takes a third line before the name gives way, since that costs one row's height and not every row's end. */
const leastForHeading = (heading: number) =>
  heading <= TEXT.tight ? heading : Math.max(NARROWEST_LONG_HEADING, Math.ceil(heading * THREE_LINES));

/**
 * Every column gets one line if there is room. If not, text wraps to two lines, and then loses its end.
 * Other columns never give way: the table scrolls sideways instead, or in a narrow box becomes cards.
 */
export function layOutColumns(needs: ColumnNeed[], room: number) {
  const widthsAt = (
    wrapTo: (twoLines: number, limits: typeof TEXT) => number,
    wrapHeading = leastForHeading,
  ) =>
    needs.map(({ heading, content, isName, wraps }) => {
      const wrapped = wrapTo(Math.ceil(content * TWO_LINES), isName ? NAME : TEXT);
      return Math.max(wrapHeading(heading), isName || wraps ? Math.min(content, wrapped) : content);
    });
  const tight = widthsAt((_, { tight }) => tight);
  const modest = widthsAt((twoLines, { tight, most }) => Math.min(most, Math.max(tight, twoLines)));
  const scrolling = widthsAt(
    (twoLines, { usual, most }) => Math.min(most, Math.max(usual, twoLines)),
    headingOnTwoLines,
  );
  const oneLine = needs.map(({ heading, content }) => Math.max(heading, content));
  const name = needs.findIndex(({ isName }) => isName);

  const widths = sum(tight) > room ? scrolling : tight;
  const widen = (index: number, by: number) => {
    widths[index] = (widths[index] ?? 0) + Math.max(0, Math.min(by, room - sum(widths)));
  };
  for (const wanted of [
    modest,
    widthsAt((twoLines) => twoLines),
    widthsAt((twoLines) => twoLines, headingOnTwoLines),
    oneLine,
  ]) {
    // The smallest lack is met first, so that as few columns as possible fall short.
    const lacks = wanted.map((width, index) => ({ index, lack: width - (widths[index] ?? 0) }));
    for (const { index, lack } of lacks.sort((a, b) => a.lack - b.lack)) widen(index, lack);
  }
  if (name !== -1) widen(name, Infinity);
  return { widths, asCards: name !== -1 && room < TABLET && sum(room < PHONE ? modest : tight) > room };
}

/** How narrow the user may make a column. */
export const leastWidthOf = ({ heading, content, isName, wraps }: ColumnNeed) =>
  Math.max(leastForHeading(heading), isName || wraps ? NARROWEST_TEXT : content);
