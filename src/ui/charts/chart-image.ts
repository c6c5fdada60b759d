const PADDING = 16;
const TITLE_HEIGHT = 28;
const SWATCH = 10;
const PNG_SCALE = 2;

/** A chart as it is shown, with its title and legend, as a file that needs none of the page's styles. */
export async function imageOf(figure: HTMLElement, title: string, format: 'png' | 'svg'): Promise<Blob> {
  const text = new XMLSerializer().serializeToString(sheetOf(figure, title));
  const svg = new Blob([text], { type: 'image/svg+xml' });
  return format === 'svg' ? svg : pngOf(svg);
}

function sheetOf(figure: HTMLElement, title: string): SVGElement {
  const { color, backgroundColor, fontFamily } = getComputedStyle(figure);
  const box = figure.getBoundingClientRect();
  const width = Math.ceil(box.width) + 2 * PADDING;
  const height = Math.ceil(box.height) + 2 * PADDING + TITLE_HEIGHT;
  return draw(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': fontFamily, fill: color },
    draw('title', {}, title),
    draw('rect', { width, height, fill: backgroundColor }),
    draw('text', { x: PADDING, y: PADDING + 12, 'font-size': 15, 'font-weight': 600 }, title),
    draw(
      'g',
      { transform: `translate(${PADDING} ${PADDING + TITLE_HEIGHT})` },
      ...[...figure.querySelectorAll('.chart > svg')].map(selfContained),
      ...[...figure.querySelectorAll('.chart-legend i')].flatMap((swatch) => legendEntry(swatch, box)),
    ),
  );
}

/** A copy with the theme's colours written out. */
function selfContained(plot: Element): Element {
  const copy = plot.cloneNode(true) as Element;
  const copies = copy.querySelectorAll('*');
  plot.querySelectorAll('*').forEach((element, index) => {
    for (const paint of ['fill', 'stroke'] as const) {
      if (element.getAttribute(paint)?.includes('var(')) {
        copies[index]?.setAttribute(paint, getComputedStyle(element)[paint]);
      }
    }
  });
  const { color, fontSize, fontFamily } = getComputedStyle(plot);
  return withAttributes(copy, {
    color,
    'font-size': fontSize,
    'font-family': fontFamily,
    overflow: 'visible',
  });
}

function legendEntry(swatch: Element, origin: DOMRect): SVGElement[] {
  const { left, top } = swatch.getBoundingClientRect();
  const [x, y] = [left - origin.left, top - origin.top];
  const { backgroundColor, fontSize } = getComputedStyle(swatch);
  const label = swatch.parentElement?.textContent ?? '';
  return [
    draw('rect', { x, y, width: SWATCH, height: SWATCH, rx: 2, fill: backgroundColor }),
    draw('text', { x: x + SWATCH + 6, y: y + SWATCH - 1, 'font-size': fontSize }, label),
  ];
}

async function pngOf(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

type Attributes = Record<string, string | number>;

function draw(tag: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  element.append(...children);
  return withAttributes(element, attributes);
}

function withAttributes<Target extends Element>(element: Target, attributes: Attributes): Target {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
