import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutColumns } from './column-layout.ts';

const name = (content) => ({ heading: 60, content, isName: true });
const shop = { heading: 60, content: 200, wraps: true };
const price = { heading: 60, content: 110 };

test('the name gets the rest, and text wraps before a table scrolls', () => {
  expect(layOutColumns([name(300), shop, price], 1000).widths).toEqual([690, 200, 110]);
  expect(layOutColumns([name(500), shop, price], 560)).toEqual({ widths: [300, 150, 110], asCards: false });
});

test('a narrow box shows cards where two lines are not enough, unless there is no name', () => {
  expect(layOutColumns([name(500), shop, price], 366).asCards).toBe(true);
  expect(layOutColumns([name(120), price], 366).asCards).toBe(false);
  expect(layOutColumns([shop, shop, price], 366).asCards).toBe(false);
});

test('a long heading wraps before the name is cut', () => {
  const longHeading = { heading: 400, content: 110 };
  expect(layOutColumns([name(600), longHeading], 520).widths).toEqual([360, 160]);
  expect(layOutColumns([name(600), longHeading], 600).widths).toEqual([360, 240]);
  expect(layOutColumns([name(600), longHeading], 1000).widths).toEqual([600, 400]);
});

test('no heading or figure gives way, and no text does while there is room', () => {
  const size = (max) => fc.integer({ min: 0, max });
  const column = fc.record({ heading: size(150), content: size(900), wraps: fc.boolean() });
  fc.assert(
    fc.property(size(2000), fc.array(column), size(4000), (longest, others, room) => {
      const needs = [name(longest), ...others];
      const { widths } = layOutColumns(needs, room);
      const total = widths.reduce((sum, width) => sum + width);
      const isRoomy = needs.reduce((sum, need) => sum + Math.max(need.heading, need.content), 0) <= room;
      expect(total).toBeGreaterThanOrEqual(room);
      if (isRoomy) expect(total).toBe(room);
      for (const [index, { heading, content, isName, wraps }] of needs.entries())
        expect(widths[index]).toBeGreaterThanOrEqual(
          Math.max(heading, (isName || wraps) && !isRoomy ? 0 : content),
        );
    }),
  );
});
