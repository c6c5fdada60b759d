import { type Element, isTag, isText, type ParentNode } from 'domhandler';
import { cleanText } from '../clean/text.ts';

const UNSEEN = /^(?:script|style|template|noscript|title|svg|iframe)$/;
const STRUCK = /^(?:del|s|strike)$/;
export const BLOCK = new RegExp(
  `^(?:${[
    'address|article|aside|blockquote|br|button|caption|d[dlt]|details|div|fieldset|figcaption|figure|footer',
    'form|h[1-6r]|header|legend|li|main|nav|[ou]l|option|p|pre|section|summary|table|t[dhr]',
  ].join('|')})$`,
);
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Marks where an inline element starts or ends. */
const EDGE = '\uffff';

/** The text that a reader sees, on one line. */
export function visibleText(node: ParentNode): string {
  return textWithout(node, isHidden);
}

/** Leaves out a price that is struck through, where another stands beside it. */
export function currentText(node: ParentNode): string {
  const unstruck = textWithout(node, (element) => isHidden(element) || STRUCK.test(element.name));
  return /\d/.test(unstruck) ? unstruck : visibleText(node);
}

export function isSeen(element: Element): boolean {
  for (let node: ParentNode | null = element; node; node = node.parent)
    if (isTag(node) && isHidden(node)) return false;
  return true;
}

export function isHidden({ name, attribs }: Element): boolean {
  // A script shows a hidden body, and the parts that React streams, as soon as they have loaded.
  if (name === 'body' || attribs.id?.startsWith('S:')) return false;
  return UNSEEN.test(name) || 'hidden' in attribs || /display: ?none/i.test(attribs.style ?? '');
}

function textWithout(root: ParentNode, isLeftOut: (element: Element) => boolean): string {
  const pieces: string[] = [];
  const gather = (parent: ParentNode) => {
    for (const node of parent.children) {
      if (isText(node)) pieces.push(isTag(parent) && parent.name === 'sup' ? raised(node.data) : node.data);
      if (!isTag(node) || isLeftOut(node)) continue;
      const edge = BLOCK.test(node.name) ? ' ' : EDGE;
      pieces.push(edge);
      gather(node);
      pieces.push(edge);
    }
  };
  gather(root);
  // Only a style sheet keeps the units and the cents of <b>12</b><i>99</i> apart.
  const parted = pieces.join('').replace(/(?<=\d)\uffff+(?=\d)/g, ' ');
  return cleanText(parted.replaceAll(EDGE, '').replace(/(?<=\d)\s+(?=[⁰¹²³⁴-⁹]{2})/g, ''));
}

/** Superscript cents stay in superscript, which is how they are told from the units. */
function raised(text: string): string {
  return text.replace(/^\s*\d\d(?!\d)/, (cents) =>
    cents.replace(/\d/g, (digit) => RAISED_DIGITS.charAt(+digit)),
  );
}
