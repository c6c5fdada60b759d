/** What changed since each source's previous scrape, in sentences. */
import { DAY, dayOf } from '../../core/days.ts';
import {
  checkStarts,
  type LastScrape,
  lastDays,
  mayNotBeOneDay,
  scrapeStarts,
  withStarts,
} from '../../core/overview/last-scrapes.ts';
import { priceIn } from '../../core/overview/queries.ts';
import {
  countsBySource,
  movesBySource,
  scrapeChanges,
  seenOnLastDays,
} from '../../core/overview/scrape-queries.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { Row } from '../../core/sql/results.ts';
import { countOf, formatDay, formatNumber, formatTime } from '../format.ts';
import { rowsOf, sumOf } from '../rows.ts';
import { joined, type Span, type Text } from '../text.ts';
import { type Block, type Card, type CardContext, type Notice, note, notice, sentence } from './card.ts';
import { doubtsOf, fewOf, healthPath } from './doubts.ts';
import { amountTextOf, itemLink, moveOf } from './lists.ts';

/** With more sources than this, they share one paragraph. */
const MOST_PARAGRAPHS = 4;

/** What is said of one item, and of several. */
const TURNS = {
  New: ['is new', 'are new'],
  Returned: ['returned', 'returned'],
  Delisted: ['was delisted', 'were delisted'],
  'Out of view': ['went out of view', 'went out of view'],
  'Sold out': ['sold out', 'sold out'],
  'Back in stock': ['is back in stock', 'are back in stock'],
};
const COUNTED_BY_DAY = ['Returned', 'Delisted', 'Out of view'];

export function summaryCard(context: CardContext): Card {
  const { health, slice, settings, withSales, today } = context;
  const days = lastDays(health, slice);
  // A report on past days has the doubts of those days.
  const isPast = health.some((source) => source.days.some(({ day }) => day > (settings.to ?? Infinity)));
  const healthThen = health.map((source) => ({
    ...source,
    state:
      (source.days.at(-1)?.day ?? 0) > slice.to || source.state === 'stopped'
        ? ('active' as const)
        : source.state,
    days: source.days.filter(({ day }) => day <= slice.to),
  }));
  return {
    id: 'summary',
    title: 'What changed',
    caption: `Since the previous ${scrapeWord(context)}`,
    isWide: true,
    footnote: sizeOf(context, days),
    notices: [...(isPast ? doubtsOf(healthThen, slice.to) : doubtsOf(health, today)), ...caveatsOf(days)],
    async load(ask) {
      if (days.length === 0) return { blocks: [sentence('Nothing was scraped in these days.')] };
      const [unclear, starts] = context.collection.isWatchList
        ? [days, checkStarts]
        : [days.filter(mayNotBeOneDay), scrapeStarts];
      const scrapes = withStarts(days, unclear.length > 0 ? rowsOf(await ask(starts(unclear))) : []);
      const queries = scrapeChanges(slice, scrapes, withSales);
      const compared = scrapes.filter(({ previous }) => previous !== undefined);
      const firsts = scrapes.filter(({ previous }) => previous === undefined);
      const { Drops, Rises, ...others } = queries;
      const { Suspect } = others;
      // First scrapes alone have no changes, and may be large.
      const counted = compared.length > 0 ? others : Suspect && context.collection.suspect > 0 && { Suspect };
      const [moves, rest] = await Promise.all([
        compared.length > 0 && priceIn(slice)?.field.tracked
          ? ask(movesBySource(slice, compared, withSales)).then(rowsOf)
          : [],
        counted ? ask(countsBySource(counted)).then(rowsOf) : [],
      ]);
      const counts = [...moves, ...rest];
      const suspect = sumOf(
        counts.filter(({ change }) => change === 'Suspect'),
        'items',
      );
      return {
        sql: compared.length > 0 ? countsBySource(queries) : undefined,
        blocks: [
          ...paragraphsOf(context, compared, counts),
          ...(moves.length > 0 ? [sentence(...moversOf(context, moves))] : []),
          ...(firsts.length > 0 ? [firstScrapes(context, firsts)] : []),
          ...(!withSales && compared.length > 0 ? [note('Sales are left out of drops and rises.')] : []),
          ...(Suspect && suspect > 0 ? [suspectPrices(suspect, Suspect)] : []),
        ],
        sheets: Object.entries(queries).flatMap(([name, query]) =>
          counts.some(({ change }) => change === name)
            ? [[`Last scrape - ${name}`, query] as [string, string]]
            : [],
        ),
      };
    },
  };
}

const scrapeWord = ({ collection }: CardContext) => (collection.isWatchList ? 'check' : 'scrape');

const namesSources = ({ collection }: CardContext) => collection.sources.length > 1;

/** Health counts a source's items whatever the filters, so this is said only where there are none. */
function sizeOf({ slice, collection }: CardContext, scrapes: LastScrape[]): Block | undefined {
  const [first] = scrapes;
  if (!first || slice.view || slice.category !== undefined) return undefined;
  const items = scrapes.reduce((sum, { last }) => sum + last.items, 0);
  const when = scrapes.every(({ day }) => day === first.day)
    ? formatDay(first.day * DAY)
    : "each source's last day";
  return note(
    `${collection.isWatchList ? 'Checked' : 'Scraped'} on ${when}: `,
    { text: countOf(items, 'item'), to: { sql: seenOnLastDays(scrapes) } },
    '.',
  );
}

/** A scrape's own faults are among the doubts. These are about what it can be compared with. */
function caveatsOf(scrapes: LastScrape[]): Notice[] {
  const of = (source: string) => (source === DEFAULT_SOURCE ? '' : ` of ${source}`);
  const partial = scrapes
    .filter(({ last, days }) => last.partial && days.some((day) => !day.partial))
    .map(({ source, last }) =>
      notice(
        { text: `The last scrape${of(source)} is partial.`, style: 'strong' },
        ` It has ${countOf(last.items, 'item')}, and says nothing of any others.`,
      ),
    );
  const mended = scrapes.flatMap(({ source, last, days }) => {
    const before = days.at(-2);
    if (!last.healthy || !before || before.healthy) return [];
    return notice(
      `The scrape${of(source)} on `,
      { text: formatDay(before.day * DAY), to: { path: healthPath(source, before.day) } },
      ' looked broken, so some of these changes may be older.',
    );
  });
  return [
    ...fewOf(partial, (sources) => `The last scrape is partial for ${sources}.`),
    ...fewOf(mended, (sources) => `The previous scrape looked broken for ${sources}.`),
  ];
}

function datesOf({ previous = 0, since, last }: LastScrape): string {
  return dayOf(previous) < dayOf(since)
    ? `${formatDay(previous)} to ${formatDay(last.lastTime)}`
    : `${formatTime(previous)} to ${formatTime(last.lastTime)} UTC`;
}

/** A paragraph for each source. Dates that they share are said once. */
function paragraphsOf(context: CardContext, scrapes: LastScrape[], counts: Row[]): Block[] {
  const [first] = scrapes;
  if (!first) return [];
  const shared = scrapes.every((one) => datesOf(one) === datesOf(first)) && datesOf(first);
  const told = (group: LastScrape[], ...lead: Text) =>
    sentence(...lead, ', ', ...changesOf(context, group, counts));
  if (!namesSources(context)) return [told(scrapes, `From ${datesOf(first)}`)];
  if (scrapes.length > MOST_PARAGRAPHS) {
    const when = shared ? `from ${shared}` : 'each since its previous scrape';
    return [told(scrapes, `Across ${countOf(scrapes.length, 'source')}, ${when}`)];
  }
  const isSaidOnce = shared && scrapes.length > 1;
  return [
    ...(isSaidOnce ? [sentence(`From ${shared}:`)] : []),
    ...scrapes.map((one) =>
      told([one], 'At ', { text: one.source, style: 'strong' }, isSaidOnce ? '' : `, from ${datesOf(one)}`),
    ),
  ];
}

function changesOf(context: CardContext, group: LastScrape[], counts: Row[]): Text {
  const { slice, withSales } = context;
  const queries = scrapeChanges(slice, group, withSales);
  const sources = new Set(group.map(({ source }) => source));
  const countFor = (name: string) =>
    sumOf(
      counts.filter(({ change, source }) => change === name && sources.has(String(source))),
      'items',
    );
  const figure = (name: string, withNoun = true): Span => ({
    text: withNoun ? countOf(countFor(name), 'item') : formatNumber(countFor(name)),
    to: { sql: queries[name] ?? '' },
    style: 'strong',
  });

  const price = priceIn(slice)?.field;
  const [drops, rises] = [countFor('Drops') > 0, countFor('Rises') > 0];
  const values: Text = !price?.tracked
    ? countFor('Changed') > 0
      ? [figure('Changed'), ' changed']
      : ['no item changed']
    : drops || rises
      ? [
          `the ${wordsFor(price)} `,
          ...joined(
            [drops && ['fell for ', figure('Drops')], rises && ['rose for ', figure('Rises', !drops)]],
            ' and ',
          ),
        ]
      : [`no ${wordsFor(price)} rose or fell`];

  const sharesDay = group.some(({ previous = 0, since }) => dayOf(previous) === dayOf(since));
  const turns = Object.entries(TURNS)
    .filter(([name]) => countFor(name) > 0)
    .map(
      ([name, [one, many]], index): Text => [
        figure(name, index === 0),
        ` ${countFor(name) === 1 ? one : many}${sharesDay && COUNTED_BY_DAY.includes(name) ? ' that day' : ''}`,
      ],
    );
  const missing = countFor('Missing');
  const isWhole = group.every(({ last, isLatest }) => isLatest && last.healthy && !last.partial);
  return joined([
    [...values, '.'],
    turns.length > 0 && [...joined(turns, ', ', ' and '), '.'],
    missing > 0 && [figure('Missing'), ` ${missing === 1 ? 'is' : 'are'} missing, but not yet delisted.`],
    turns.length + missing === 0 && isWhole && ['Nothing came or went.'],
  ]);
}

/** `moves` has the biggest first. */
function moversOf(context: CardContext, moves: Row[]): Text {
  const amountText = amountTextOf(context);
  return joined(
    moves
      .filter((row) => row === moves.find(({ change }) => change === row.change))
      .map(
        (row): Text => [
          `The biggest ${row.change === 'Drops' ? 'drop' : 'rise'} is `,
          itemLink(row),
          ...(namesSources(context) ? [' at ', { text: String(row.source) }] : []),
          `, from ${amountText(row.old_price, row.currency, row.unit)} to ${amountText(row.price, row.currency, row.unit)}`,
          ...(row.change_pct === null ? [] : [' (', moveOf(Number(row.change_pct)), ')']),
          '.',
        ],
      ),
  );
}

function firstScrapes(context: CardContext, firsts: LastScrape[]): Block {
  const names = firsts.map(({ source }): Text => [{ text: source, style: 'strong' }]);
  const whose =
    firsts.length > MOST_PARAGRAPHS ? [countOf(firsts.length, 'source')] : joined(names, ', ', ' and ');
  const [{ day } = { day: 0 }] = firsts;
  return sentence(
    `This is the first ${scrapeWord(context)}`,
    ...(namesSources(context) ? [' of ', ...whose] : []),
    firsts.every((one) => one.day === day) ? `, from ${formatDay(day * DAY)}` : '',
    ', so there is nothing to compare it with yet.',
    {
      text: context.collection.isWatchList
        ? ' What changes by the next one shows here.'
        : ' Import or fetch another, and what changed shows here.',
      isNavigation: true,
    },
  );
}

const suspectPrices = (count: number, sql: string) =>
  notice(
    { text: countOf(count, 'suspect price'), to: { sql }, style: 'strong' },
    ` in the last scrape ${count === 1 ? 'is' : 'are'} left out of drops, rises and medians.`,
  );
