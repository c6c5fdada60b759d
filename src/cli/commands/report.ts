import { extname } from 'node:path';
import { parseHTML } from 'linkedom';
import { Analytics } from '../../analytics/analytics.ts';
import { loadEngines } from '../../analytics/node-engines.ts';
import { dayOf, isoDay } from '../../core/days.ts';
import { LarderError } from '../../core/errors.ts';
import { has, text } from '../../core/overview/queries.ts';
import { listed } from '../../core/wording.ts';
import type { Settings } from '../../display/cards/card.ts';
import { type OverviewInput, overviewOf } from '../../display/cards/overview.ts';
import { TREND_METHODS } from '../../display/cards/trend.ts';
import { REPORT_FORMATS, type ReportFormat } from '../../display/report/report.ts';
import { writeReport } from '../../display/report/write-report.ts';
import { type Ask, MAX_ROWS } from '../../display/rows.ts';
import { wasmOf } from '../built-app.ts';
import { onlyCollection, usableView } from '../choose.ts';
import { type Given, type Outcome, UsageError } from '../command.ts';
import { save } from '../node/save.ts';
import { withLarder } from '../open-larder.ts';
import { printable } from '../terminal.ts';

export async function run(given: Given): Promise<Outcome> {
  const {
    operands: [folder = ''],
    option,
    terminal,
  } = given;
  const [format, settings, days] = [formatOf(given), settingsOf(given), daysOf(given)];

  const { name, content, failures } = await withLarder(
    folder,
    terminal,
    { onlyReads: true },
    async ({ store, collections }) => {
      const { id } = onlyCollection(await collections(option('collection')));
      const collection = await store.viewCollection(id);
      if (!collection?.items) throw new LarderError('The collection has no items to report on.');
      const health = await store.viewHealth(id);
      const sources = health.map(({ source }) => source);
      if (settings.source !== undefined && !sources.includes(settings.source))
        throw new LarderError(
          `There is no source "${settings.source}". The collection has ${listed(sources)}.`,
        );
      const viewName = option('view');
      if (viewName !== undefined)
        settings.view = usableView(viewName, collection.views, collection.columns).id;
      const input: OverviewInput = {
        collection,
        health,
        settings,
        today: dayOf(Date.now()),
        readLookup: (lookup) => store.lookupRows(id, lookup.name, 0, lookup.rowCount),
      };
      const { slice, dateFault } = overviewOf(input, 0);
      if (dateFault) throw new LarderError(dateFault);
      if (days !== undefined) settings.from = slice.to - days + 1;

      terminal.progress('Starting DuckDB');
      const analytics = new Analytics(await loadEngines(wasmOf('duckdb-eh'), wasmOf('parquet_wasm')), store);
      const ask: Ask = (sql) => analytics.query(id, sql, MAX_ROWS);
      const { category } = settings;
      if (category !== undefined) {
        const sql = `SELECT 1 FROM items WHERE category::VARCHAR = ${text(category)} LIMIT 1`;
        if (!has(collection, 'category') || (await ask(sql)).rows.length === 0)
          throw new LarderError(`No item has the category "${category}".`);
      }
      terminal.progress('Writing the report');
      return writeReport(input, format, {
        ask,
        workbookOf: (sheets) => analytics.exportWorkbook(id, sheets),
        document: parseHTML('<html></html>').document,
      });
    },
  );
  const out = option('out') ?? name;
  await save(out, content);
  return { data: { files: [out] }, text: `Wrote ${printable(out)}.`, failures };
}

function formatOf({ option }: Given): ReportFormat {
  const [out, named] = [option('out'), option('format')?.toLowerCase()];
  const ending = out === undefined ? undefined : extname(out).slice(1).toLowerCase();
  const format = REPORT_FORMATS.find((one) => one === (named ?? ending ?? 'html'));
  if (!format)
    throw new UsageError(
      named === undefined ? '--out must end in .html or .xlsx.' : '--format must be html or xlsx.',
    );
  if (ending !== undefined && ending !== format) throw new UsageError(`--out must end in .${format}.`);
  return format;
}

function settingsOf({ option, flag }: Given): Settings {
  const [from, to] = ['from', 'to'].map((name) => {
    const value = option(name);
    if (value === undefined) return undefined;
    const day = dayOf(Date.parse(value));
    if (Number.isNaN(day) || isoDay(day) !== value)
      throw new UsageError(`--${name} takes a date such as 2024-05-01.`);
    return day;
  });
  if (from !== undefined && to !== undefined && from > to) throw new UsageError('--from is after --to.');
  const trend = option('trend');
  if (trend !== undefined && !TREND_METHODS.some(({ value }) => value === trend))
    throw new UsageError('--trend must be same or market.');
  return {
    from,
    to,
    trend,
    source: option('source'),
    category: option('category'),
    sales: flag('no-sales') ? 'no' : undefined,
  };
}

function daysOf({ option }: Given): number | undefined {
  const days = option('days');
  if (days === undefined) return undefined;
  if (option('from') !== undefined) throw new UsageError('--days takes the place of --from.');
  if (!/^[1-9]\d{0,4}$/.test(days)) throw new UsageError('--days takes a number of days, such as 7.');
  return Number(days);
}
