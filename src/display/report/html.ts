/** The report as one HTML file, with no script, link or anything else that could reach the network. */
import type { Block, Chart, Choice, List } from '../cards/card.ts';
import palette from '../charts/palette.css?raw';
import { spansOf, type Text } from '../text.ts';
import { Markup, markup } from './markup.ts';
import styles from './report.css?raw';
import type { Report, Section } from './report.ts';
import { svgOf } from './svg.ts';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** With no script a chart cannot be drawn again, and one that is scaled down to a phone cannot be read. */
const CHART_WIDTHS = { wide: 720, narrow: 340 };

export function htmlOf({ title, scope, notices, sections }: Report, document: Document): string {
  const blockOf = (block: Block) => markup`${htmlOfBlock(block, document)}\n`;
  const sectionOf = ({ title, caption, choices = [], blocks }: Section) => markup`<section>
<header><h2>${title}</h2>${caption && markup`<p class="muted">${caption}</p>`}</header>
${choices.map(detailsOf)}${blocks.map(blockOf)}</section>
`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}: report</title>
<style>
${new Markup(palette + styles)}</style>
</head>
<body>
<main>
<h1>${title}</h1>
<p class="muted">${scope.join(' ')}</p>
${notices.map(blockOf)}${sections.map(sectionOf)}</main>
</body>
</html>
`.source;
}

const textOf = (text: Text) =>
  spansOf(text).map(({ text, to, style, isNavigation }) => {
    if (isNavigation) return false;
    if (style) return markup`<bdi class="${style}">${text}</bdi>`;
    return to ? markup`<bdi>${text}</bdi>` : text;
  });

function detailsOf({ options }: Choice) {
  const details = options.flatMap(({ label, detail }) => (detail ? `${label}: ${detail}` : []));
  return details.length > 0 && markup`<p>${details.join(' · ')}</p>\n`;
}

function htmlOfBlock(block: Block, document: Document): Markup {
  switch (block.kind) {
    case 'figures':
      return markup`<dl>${block.figures.map(({ label, text }) => markup`<div><dt>${label}</dt><dd>${text}</dd></div>`)}</dl>`;
    case 'list':
      return tableOf(block);
    case 'chart':
      return figureOf(block, document);
    case 'notice':
      return markup`<p class="notice${block.isError && ' error'}">${textOf(block.text)}</p>`;
    default:
      return markup`<p class="${block.kind}">${textOf(block.text)}</p>`;
  }
}

function tableOf({ label, columns, rows }: List): Markup {
  const headers = columns.map(({ kind, header }) => markup`<th scope="col" class="${kind}">${header}</th>`);
  const lines = rows.map(
    (row) =>
      markup`<tr>${columns.map(({ kind, header, cell }) => markup`<td class="${kind}"><div data-label="${header}">${textOf(cell(row))}</div></td>`)}</tr>\n`,
  );
  return markup`<table aria-label="${label}"><thead><tr>${headers}</tr></thead><tbody>\n${lines}</tbody></table>`;
}

function figureOf({ label, options, atWidth, legend }: Chart, document: Document): Markup {
  const drawings = Object.entries(CHART_WIDTHS).map(
    ([size, width]) =>
      markup`<div class="${size}" role="img" aria-label="${label}">${svgOf({ ...options, ...atWidth?.(width) }, width, document)}</div>`,
  );
  const entries = legend.map(
    ({ label, color }) => markup`<li><i style="background: ${color}"></i><bdi>${label}</bdi></li>`,
  );
  return markup`<figure>${drawings}${entries.length > 0 && markup`<ul>${entries}</ul>`}</figure>`;
}
