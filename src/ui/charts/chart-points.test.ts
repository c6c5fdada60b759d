import { expect, test } from 'vitest';
import { type ChartPoint, pointAfterKey, pointNear } from './chart-points.ts';

const point = (text: string, x: number, y: number, width = 0, height = 0): ChartPoint => ({
  datum: text,
  text,
  series: text[0],
  x,
  y,
  width,
  height,
});

function visited(points: ChartPoint[], keys: string): string {
  let at: ChartPoint | undefined;
  const texts = keys.split(' ').map((key) => {
    at = pointAfterKey(
      points,
      at,
      key.length > 1 ? key : `Arrow${{ l: 'Left', r: 'Right', u: 'Up', d: 'Down' }[key]}`,
    );
    return at?.text;
  });
  return texts.join(' ');
}

const LINES = [
  point('a3', 300, 90),
  point('a1', 100, 10),
  point('a2', 200, 50),
  point('b1', 100, 100),
  point('b2', 200, 50),
  point('b3', 300, 20),
  point('c1', 290, 150),
];
const BARS = [point('a1', 150, 10, 300, 12), point('a2', 10, 32, 20, 12), point('a3', 100, 54, 200, 12)];

test('keys stay on a line where it crosses another, and reach points that lie on each other', () => {
  expect(visited(LINES, 'r r r r Home')).toBe('a1 a2 a3 a3 a1');
  expect(visited(LINES, 'r r d d d u u u')).toBe('a1 a2 b2 c1 c1 b3 a3 a3');
  expect(pointAfterKey(LINES, LINES[0], 'Tab')).toBeUndefined();
});

test('bars on their side are taken from the top, whatever their length', () => {
  expect(visited(BARS, 'd d d u r')).toBe('a1 a2 a3 a2 a3');
});

test('a pointer finds the mark that it is on, or else the one at its place on the axis', () => {
  expect(pointNear(LINES, 298, 145)?.text).toBe('c1');
  expect(pointNear(LINES, 200, 160)?.text).toBe('a2');
  expect(pointNear(BARS, 5, 10)?.text).toBe('a1');
  expect(pointNear(BARS, 400, 32)?.text).toBe('a2');
});
