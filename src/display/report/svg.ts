import { type PlotOptions, plot } from '@observablehq/plot';
import { type Markup, markup } from './markup.ts';

const TEXT_NODE = 3;

/** A plot as markup, with nothing in it that waits for a pointer. */
export function svgOf(options: PlotOptions, width: number, document: Document): Markup {
  const chart = plot({ ...options, width, document });
  for (const unused of chart.querySelectorAll('style, [aria-label="tip"]')) unused.remove();
  return written(chart);
}

/** Written here, since the browser and Node's stand-in for the DOM differ in how they order and escape. */
function written(node: Node): Markup {
  if (node.nodeType === TEXT_NODE) return markup`${node.textContent ?? ''}`;
  const { localName, attributes, childNodes } = node as Element;
  const pairs = [...attributes]
    .filter(({ name }) => !/^(?:class|xmlns|aria-)/.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, value }) => markup` ${name}="${rounded(String(value))}"`);
  return markup`<${localName}${pairs}>${[...childNodes].map(written)}</${localName}>`;
}

/** Hundredths of a pixel are enough, and halve the file. */
const rounded = (value: string) => value.replace(/(\.\d\d)\d+(?![\de])/g, '$1');
