import { expect } from '@playwright/test';

const CONTROL = '\uE009';

/** One tab of Larder in a browser that Playwright cannot drive. Clicks and keys are the browser's own input events. */
export class Tab {
  constructor(driver) {
    this.driver = driver;
  }

  async evaluate(script, ...args) {
    const call = `(${script})(...${JSON.stringify(args)})`;
    return JSON.parse(await this.driver.text(`(async () => JSON.stringify((await ${call}) ?? null))()`));
  }

  /** The text of each element that matches, with single spaces. */
  texts(selector) {
    return this.evaluate(
      // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts.
      (css) => [...document.querySelectorAll(css)].map((one) => one.innerText.replace(/\s+/g, ' ').trim()),
      selector,
    );
  }

  shows(selector, text) {
    return expect.poll(async () => (await this.texts(selector)).join('\n')).toContain(text);
  }

  /** Waits until the element is enabled, at rest and uncovered. */
  async click(selector, text = '') {
    let point: { x: number; y: number };
    const find = async (css, start) => {
      const element = [...document.querySelectorAll(css)].find(
        (one) => one.checkVisibility() && one.textContent.trim().startsWith(start),
      );
      if (!element || element.disabled) return `It is absent or disabled in: ${document.body.textContent}`;
      element.scrollIntoView({ block: 'nearest' });
      const before = JSON.stringify(element.getBoundingClientRect());
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      const box = element.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
      if (JSON.stringify(box) !== before) return 'It moves.';
      return element.contains(document.elementFromPoint(x, y)) ? { x, y } : 'It is covered.';
    };
    await expect
      .poll(
        async () => {
          point = await this.evaluate(find, selector, text);
          return point;
        },
        { message: `${selector} "${text}" can be clicked`, intervals: [50] },
      )
      .toEqual({ x: expect.any(Number), y: expect.any(Number) });
    const actions = [
      { type: 'pointerMove', ...point },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await this.driver.perform([{ type: 'pointer', id: 'mouse', actions }]);
  }

  /** Types over whatever is there. */
  async fill(selector, text) {
    await this.click(selector);
    const press = (value, ...meanwhile) => [
      { type: 'keyDown', value },
      ...meanwhile,
      { type: 'keyUp', value },
    ];
    const actions = [...press(CONTROL, ...press('a')), ...[...text].flatMap((key) => press(key))];
    await this.driver.perform([{ type: 'key', id: 'keyboard', actions }]);
  }

  async pick(selector, ...files) {
    await expect.poll(() => this.texts(selector)).not.toEqual([]);
    await this.driver.setFiles(`document.querySelector(${JSON.stringify(selector)})`, files);
  }

  download(selector, text) {
    return this.driver.download(() => this.click(selector, text));
  }

  sql(collection, query) {
    return this.evaluate((name, text) => window.larder.sql(name, text), collection, query);
  }

  collections() {
    return this.evaluate(() => window.larder.collections());
  }
}
