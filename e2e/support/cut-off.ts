/** Describes each text on the page that cannot be read whole, once the page has settled at its size. */
export const findCutOff = (page) => page.evaluate(cutOffTexts);

async function cutOffTexts() {
  // Tables and charts follow a resize a frame or two later.
  for (let before: string, still = 0; still < 2; ) {
    await new Promise(requestAnimationFrame);
    const now = document.body.innerHTML;
    still = now === before ? still + 1 : 0;
    before = now;
  }

  const SLACK = 1.5;
  const FIGURE = /^[+−-]?\p{Sc}?[\d,.]+[%\p{Sc}]?$|^\w{3} \d+, \d{4}/u;
  const root = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
  const findings = new Set();
  const report = (fault, text) => findings.add(`${fault}: ${text.trim().slice(0, 60)}`);
  const sticksOut = (inner, outer, [start, end], slack = SLACK) =>
    inner[start] < outer[start] - slack || inner[end] > outer[end] + slack;
  const ACROSS = ['left', 'right'];
  const DOWN = ['top', 'bottom'];

  /** The box that hides part of these lines. What can be scrolled to is not hidden. */
  function clipperOf(element, lines) {
    const axes = new Map([
      ['overflowX', ACROSS],
      ['overflowY', DOWN],
    ]);
    let clipper: Element;
    for (let box = element; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      const bounds = box.getBoundingClientRect();
      const isForScreenReaders = style.overflowX !== 'visible' && bounds.width <= 1;
      if (isForScreenReaders) return undefined;
      for (const [overflow, sides] of axes) {
        // The box of a line is a little taller than its letters.
        const slack = sides === DOWN ? 4 : SLACK;
        const clips = style[overflow] !== 'visible' || (sides === ACROSS && box.matches('td, th'));
        if (/auto|scroll/.test(style[overflow])) axes.delete(overflow);
        else if (clips && lines.some((line) => sticksOut(line, bounds, sides, slack))) clipper ??= box;
      }
    }
    return clipper;
  }

  /** Scraped text may lose its end after two lines, and a web address or an example after one, if a tooltip has it all. */
  function mayBeShortened(clipper, text) {
    if (FIGURE.test(text) || !clipper.closest('[title]')?.title.includes(text.slice(0, 200))) return false;
    if (clipper.closest('nav[aria-label="Collections"], td a[target], .example')) return true;
    const hasTwoLines = clipper.clientHeight > 1.9 * Number.parseFloat(getComputedStyle(clipper).lineHeight);
    return hasTwoLines && Boolean(clipper.closest('td'));
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { parentElement: element, data } = texts.currentNode;
    const text = data.trim();
    if (!text || !element.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(texts.currentNode);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    const clipper = clipperOf(element, lines);
    if (clipper && !mayBeShortened(clipper, text)) report('cut off', text);
    if (FIGURE.test(text) && !text.includes(' ') && lines.some(({ top }) => top > lines[0].top + 4))
      report('broken across lines', text);
  }

  for (const chart of root.querySelectorAll('.chart svg')) {
    const labels = [...chart.querySelectorAll('[aria-label*="axis"] text')].map((label) => ({
      text: label.textContent,
      box: label.getBoundingClientRect(),
    }));
    for (const [index, { text, box }] of labels.entries()) {
      if (/^[^\p{L}]*\d…/u.test(text)) report('cut off', text);
      const overlap = (other, [start, end]) =>
        Math.min(box[end], other[end]) - Math.max(box[start], other[start]);
      if (
        labels
          .slice(0, index)
          .some((other) => overlap(other.box, ACROSS) > SLACK && overlap(other.box, DOWN) > 4)
      )
        report('overlaps', text);
    }
  }

  const pen = document.createElement('canvas').getContext('2d');
  for (const control of root.querySelectorAll('select, input[placeholder]:placeholder-shown')) {
    if (!control.checkVisibility()) continue;
    const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(control);
    const text = control.placeholder ?? control.selectedOptions[0]?.text ?? '';
    const arrow = control.matches('select') ? 20 : 0;
    const room =
      control.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight) - arrow;
    pen.font = `${fontSize} ${fontFamily}`;
    // Neither can wrap, so on a phone the whole width is all that it can be given.
    const isFullWidth = control.offsetWidth > 0.7 * innerWidth;
    if (pen.measureText(text).width > room + SLACK && !isFullWidth) report('cut off', text);
  }

  // On a phone, only the result of a query may scroll sideways.
  const tables = innerWidth < 600 ? '.data-table:not([aria-label="Result"])' : '.as-cards';
  for (const box of document.querySelectorAll(`html, .screen, ${tables}`))
    if (box.scrollWidth > box.clientWidth) report('scrolls sideways', box.ariaLabel ?? 'the screen');
  return [...findings];
}
