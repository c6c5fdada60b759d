import type { TypedRate } from '../journal/entries.ts';
import { type RateSeries, Rates } from './rates.ts';
import type { DaySpan } from './views.ts';

/** What one file says: by currency, its rates in any order of days. */
export type Quotes = Map<string, RateSeries>;

export function addQuote(quotes: Quotes, currency: string, day: number, perEuro: number): void {
  const series = quotes.get(currency) ?? { days: [], perEuro: [] };
  if (series.days.length === 0) quotes.set(currency, series);
  series.days.push(day);
  series.perEuro.push(perEuro);
}

export function spanOf(quotes: Quotes): DaySpan {
  let [firstDay, lastDay] = [Infinity, -Infinity];
  for (const { days } of quotes.values()) {
    for (const day of days) {
      firstDay = Math.min(firstDay, day);
      lastDay = Math.max(lastDay, day);
    }
  }
  return { firstDay, lastDay };
}

/** On one day, a typed rate wins over the files, and a later file over an earlier. */
export function ratesFrom(files: readonly Quotes[], typed: Iterable<TypedRate>): Rates {
  const typedQuotes: Quotes = new Map();
  for (const { currency, day, perEuro } of typed) addQuote(typedQuotes, currency, day, perEuro);
  const all = [...files, typedQuotes];
  const currencies = [...new Set(all.flatMap((quotes) => [...quotes.keys()]))].sort();
  return new Rates(
    new Map(currencies.map((code) => [code, merged(all.flatMap((quotes) => quotes.get(code) ?? []))])),
  );
}

function merged(layers: RateSeries[]): RateSeries {
  const byDay = new Map<number, number>();
  for (const { days, perEuro } of layers) days.forEach((day, at) => void byDay.set(day, perEuro[at] ?? 0));
  const days = [...byDay.keys()].sort((a, b) => a - b);
  return { days, perEuro: days.map((day) => byDay.get(day) ?? 0) };
}
