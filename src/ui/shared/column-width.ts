const CELL_PADDING = 24;
const WIDEST = 560;
const LONGEST_MEASURED = 20;

/** The width of a table column that shows these texts whole. */
export function widthFor(texts: readonly string[], least: number): number {
  const canvas = document.createElement('canvas').getContext('2d');
  if (!canvas) return least;
  const { fontSize, fontFamily } = getComputedStyle(document.documentElement);
  canvas.font = `${fontSize} ${fontFamily}`;
  const widths = [...new Set(texts)]
    .sort((a, b) => b.length - a.length)
    .slice(0, LONGEST_MEASURED)
    // The app's figures are all as wide as a zero.
    .map((text) => Math.ceil(canvas.measureText(text.replace(/\d/g, '0')).width) + CELL_PADDING);
  return Math.min(WIDEST, Math.max(least, ...widths));
}

/** A table column of plain text, as wide as these rows need. */
export const textColumn =
  <Row>(rows: readonly Row[], least: number) =>
  (id: string, header: string, cell: (row: Row) => string) => ({
    id,
    header,
    width: widthFor([header, ...rows.map(cell)], least),
    cell,
  });
