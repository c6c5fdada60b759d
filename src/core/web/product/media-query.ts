/** The sizes of a desktop's screen, in pixels. */
const SIZES: Record<string, number> = { width: 1280, height: 800 };
const OF_A_DESKTOP = /hover ?: ?hover|pointer ?: ?fine|landscape|no-preference|scheme ?: ?light|^hover$/;
const LENGTH = /^([\d.]+)(px|r?em)?$/;
const MAX_QUERY_LENGTH = 500;

/** Whether a media query, or any of a list, holds on a desktop's screen. A feature that is not known does not. */
export function fitsScreen(queries: string): boolean {
  return queries
    .slice(0, MAX_QUERY_LENGTH)
    .toLowerCase()
    .split(',')
    .some((query) => {
      const features = [...query.matchAll(/\(([^()]*)\)/g)].map(([, feature = '']) => feature.trim());
      const holds = !/\b(?:print|speech|handheld)\b/.test(query) && features.every(featureHolds);
      return holds !== /^\s*not\b/.test(query);
    });
}

function featureHolds(feature: string): boolean {
  const comparison = feature
    .replace('device-', '')
    .replace(/^(min|max)-(\w+)\s*:/, (_, bound, size) => size + (bound === 'min' ? '>=' : '<='));
  // As in `400px <= width < 700px`, values and signs take turns.
  const parts = comparison.split(/([<>]=?)/).map((part) => part.trim());
  if (parts.length === 1) return OF_A_DESKTOP.test(feature);
  return parts.every((sign, at) => {
    if (at % 2 === 0) return true;
    const [left, right] = [pixelsOf(parts[at - 1]), pixelsOf(parts[at + 1])];
    return left === right ? sign.endsWith('=') : sign.startsWith('<') ? left < right : left > right;
  });
}

function pixelsOf(value = ''): number {
  const [, size, unit = 'px'] = LENGTH.exec(value) ?? [];
  return size ? Number(size) * (unit === 'px' ? 1 : 16) : Number(SIZES[value]);
}
