import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

const TAB_OF = {
  Matches: 'Shops',
  Files: 'Data',
  Problems: 'Data',
  Recipes: 'Data',
  Health: 'Data',
  Backtest: 'Fetch',
};

/** One tab of Larder, used as a person or a script would use it. */
export class App {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole('dialog');
  }

  static async open(context, url) {
    const app = new App(await context.newPage());
    await app.page.goto(url);
    await app.page.evaluate(() => window.larder.ready);
    return app;
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  /** Opens a screen of the open collection, by way of the tab that it is under. */
  async goTo(screen) {
    const link = (name) =>
      this.page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name }).first();
    if (TAB_OF[screen] && !(await link(screen).isVisible())) await link(TAB_OF[screen]).click();
    await link(screen).click();
  }

  visit(path) {
    return this.page.evaluate((hash) => {
      location.hash = hash;
    }, path);
  }

  /** Goes straight to its items, since its overview would start DuckDB. */
  async openCollection(name) {
    const link = this.page.getByRole('navigation', { name: 'Collections' }).getByRole('link', { name });
    await this.visit(`${await link.getAttribute('href')}/items`);
  }

  async createCollection(name) {
    await this.button('New collection').first().click();
    await this.dialog.getByLabel('Name').fill(name);
    await this.button('Create').click();
    await expect(this.page.getByRole('heading', { name, exact: true })).toBeVisible();
  }

  async choose(menu, action) {
    await this.page
      .locator('summary')
      .filter({ hasText: menu })
      .or(this.page.getByLabel(menu, { exact: true }))
      .click();
    await this.button(action).first().click();
  }

  /** Drags files or folders from the disk onto the page, as the operating system does. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    const send = (type) => session.send('Input.dispatchDragEvent', { type, x: 700, y: 500, data });
    await send('dragEnter');
    await expect
      .poll(async () => {
        await send('dragOver');
        return this.page.locator('.drop-zone').count();
      })
      .toBe(1);
    for (const type of ['dragOver', 'dragOver', 'drop']) await send(type);
    await session.detach();
  }

  /** Makes files from the disk available to the page's scripts, as `window.handed.files`. */
  async hand(...files) {
    const input = await this.page.evaluateHandle(() => {
      window.handed = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
      return window.handed;
    });
    await input.setInputFiles(files);
  }

  /** A row of the recipe editor. */
  field(name) {
    return this.page.getByRole('group', { name: `Field ${name}`, exact: true });
  }

  async enter(input, text) {
    await input.fill(text);
    await input.blur();
  }

  /** Waits for an import's report, and returns its figures by label. It avoids the overview, which would start DuckDB. */
  async report() {
    const dialog = this.page.getByRole('dialog', { name: /^Imported / });
    await expect(dialog).toBeVisible();
    const figures = await this.figures(dialog);
    await this.button(/^(Stay here|See the items)$/, dialog).click();
    return Object.fromEntries(
      Object.entries(figures).map(([label, text]) => [label, Number(text.replaceAll(',', ''))]),
    );
  }

  async acceptPreview() {
    await this.button('Import', this.dialog).click();
    return this.report();
  }

  async figures(within) {
    await expect(within.locator('.figures dd').first()).toBeVisible();
    const [labels, values] = await Promise.all(
      ['dt', 'dd'].map((tag) => within.locator(`.figures ${tag}`).allInnerTexts()),
    );
    return Object.fromEntries(labels.map((label, index) => [label, values[index]]));
  }

  rows(table) {
    return this.page.getByRole('table', { name: table, exact: true }).locator('tbody tr');
  }

  async query(sql) {
    await this.page.getByRole('textbox', { name: 'SQL query' }).press('ControlOrMeta+A');
    await this.page.keyboard.insertText(sql);
    await this.button('Run').click();
  }

  async download(start) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), start()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, bytes: await readFile(path) };
  }

  readyForOffline() {
    return expect(this.page.getByText('Ready to work offline')).toBeVisible();
  }

  sql(collection, query) {
    return this.page.evaluate(([name, text]) => window.larder.sql(name, text), [collection, query]);
  }

  /** A digest of each table, to compare two larders by. */
  async fingerprint(collection) {
    const digests = ['items', 'history', 'sightings', 'problems'].map(
      (table) => `(SELECT count(*) || ' ' || coalesce(sum(hash(t)), 0) FROM ${table} t) AS ${table}`,
    );
    return this.sql(collection, `SELECT ${digests}`);
  }

  collections() {
    return this.page.evaluate(() => window.larder.collections());
  }

  /** Resolves once the work in progress next shows one of these words. */
  stepShown(...words) {
    return this.page.evaluate(
      (expected) =>
        new Promise((resolve) => {
          const tray = document.querySelector('.job-tray');
          const look = () => expected.some((word) => tray.textContent.includes(word)) && resolve();
          new MutationObserver(look).observe(tray, { subtree: true, characterData: true, childList: true });
        }),
      words,
    );
  }

  /** Imports through the scripting API. `files` maps names to records. */
  importRecords(collection, files, recipe) {
    return this.page.evaluate(
      ([name, given, givenRecipe]) =>
        window.larder.importFiles(
          name,
          Object.entries(given).map(
            ([fileName, records]) =>
              new File(
                records.map((one) => `${JSON.stringify(one)}\n`),
                fileName,
                { lastModified: 0 },
              ),
          ),
          givenRecipe,
        ),
      [collection, files, recipe],
    );
  }
}
