import { findCutOff } from './support/cut-off.ts';
import { expect, test } from './support/fixtures.ts';

const RECIPE = {
  name: 'wines',
  key: ['name'],
  time: 'at',
  source: { from: 'shop' },
  fields: { name: { from: 'name', type: 'text' }, price: { from: 'price', type: 'money', currency: 'KRW' } },
};
const LONG_NAME = 'Wine 500, Château Pichon Longueville Comtesse de Lalande Pauillac Grand Cru Classé';

/** Only wine 500, far down the list, has a long name and a large price, which rises by a quarter. */
const scrapeOf = (day) =>
  Array.from({ length: 500 }, (_, index) => ({
    at: `2024-05-0${day}`,
    shop: index % 2 ? 'Odd cellar' : 'Even cellar',
    name: index === 400 ? LONG_NAME : `Wine ${100 + index}`,
    price: index === 400 ? 250_000_000 * (3 + day) : 100 + index,
  }));

test('columns fit their content, can be resized, and become cards on a phone', async ({ app }) => {
  const { page } = app;
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.importRecords('wines', { 'days.jsonl': [...scrapeOf(1), ...scrapeOf(2)] }, RECIPE);
  await app.openCollection('wines');
  const table = page.getByRole('region', { name: 'Items' });
  const edgeOf = (column) => table.getByRole('separator', { name: `Resize ${column}`, exact: true });
  const widthOf = (column) => edgeOf(column).evaluate(({ parentElement }) => parentElement.offsetWidth);
  const dearest = app.rows('Items').filter({ hasText: 'Wine 500' });

  await test.step('a later row widens its column, which then stays as it is', async () => {
    await app.button('Name', table).click();
    await expect(app.rows('Items').nth(1)).toContainText('Wine 101');
    const before = await widthOf('Price');
    await table.evaluate((box) => box.scrollTo(0, 398 * 32));
    await expect(dearest).toContainText('₩1,250,000,000');
    expect(await findCutOff(page)).toEqual([]);
    await expect(dearest).toBeInViewport({ ratio: 0.5 });
    const widened = await widthOf('Price');
    expect(widened).toBeGreaterThan(before);
    await table.evaluate((box) => box.scrollTo(0, 0));
    await expect(app.rows('Items').first()).toContainText('Wine 100');
    expect(await widthOf('Price')).toBe(widened);
  });

  await test.step('a width is dragged or typed, is remembered, and is reset by a double click', async () => {
    const fitted = await widthOf('Source');
    const { x, y } = await edgeOf('Source').boundingBox();
    await page.mouse.move(x + 4, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 104, y + 10);
    await page.mouse.up();
    await edgeOf('Source').press('ArrowLeft');
    await expect.poll(() => widthOf('Source')).toBe(fitted + 80);
    await page.reload();
    await expect.poll(() => widthOf('Source')).toBe(fitted + 80);
    await edgeOf('Source').dblclick();
    await expect.poll(() => widthOf('Source')).toBeLessThan(fitted + 80);
    // No key makes an amount lose its end.
    const least = await widthOf('Price');
    await edgeOf('Price').press('ArrowLeft');
    expect(await widthOf('Price')).toBe(least);
  });

  await test.step('a card keeps the shop, the price and the move, and can be sorted', async () => {
    await page.setViewportSize({ width: 390, height: 720 });
    await table.getByLabel('Sort by').selectOption('Price');
    await app.button('Ascending').click();
    await expect(app.rows('Items').first()).toContainText('Wine 500');
    for (const fact of ['Even cellar', '₩1,250,000,000', '+25%'])
      await expect(dearest.getByRole('cell', { name: fact, exact: true })).toBeInViewport({ ratio: 1 });
    expect(await findCutOff(page)).toEqual([]);
  });

  await test.step('the check for text that is cut off finds each kind', async () => {
    await page.evaluate(() => {
      document.body.innerHTML = `<h1>A long heading</h1><table><tr><td title="+1,580%">+1,580%</table>
        <select><option>A long option</select><p>₩1,250,000</p>
        <div class="chart"><svg><g aria-label="x-axis"><text y="20">Feb 19</text><text x="9" y="20">Feb 20</text>
        </g><text x="-9" y="50">12,000</text></svg></div>`;
      const narrow = (selector, rest) =>
        Object.assign(document.querySelector(selector).style, { width: '40px' }, rest);
      narrow('h1', { overflow: 'hidden', whiteSpace: 'nowrap', textOverflow: 'ellipsis' });
      narrow('table', { tableLayout: 'fixed' });
      narrow('select');
      narrow('p', { overflowWrap: 'anywhere' });
      narrow('svg', { width: '200px', overflow: 'hidden' });
    });
    expect(await findCutOff(page)).toEqual([
      'cut off: A long heading',
      'cut off: +1,580%',
      'broken across lines: ₩1,250,000',
      'cut off: 12,000',
      'overlaps: Feb 20',
      'cut off: A long option',
    ]);
  });
});
