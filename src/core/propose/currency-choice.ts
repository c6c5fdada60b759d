import { currencyIn, currencyOfHost } from '../clean/currency.ts';
import { hostOf } from '../clean/url.ts';
import { fieldReader } from '../recipe/field-reader.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import { moneyOf, type RawRecord } from '../values.ts';
import { labelOf } from './labels.ts';
import { alternativesOf, valuesAt } from './profile.ts';
import { prevailing, shareOf, spreadOf } from './stats.ts';

const RECORDS_READ = 200;
const MOST = 0.8;
/** Words in a header that spell a currency by accident. */
const FALSE_FRIENDS = /^(all|top|try|cup|pen|mad|gel|bob|sos|mop|won|real|rand|sum|som|rm|[a-z])$/;

/** Each money field's currency: from its values or its name, else as the other amounts', else the site's. */
export function currenciesOf(recipe: Recipe, samples: readonly Sample[], records: readonly RawRecord[]) {
  const spread = spreadOf(records, RECORDS_READ);
  const local = localCurrency(recipe, samples, spread);
  const amounts = Object.entries(recipe.fields).filter(([, { type }]) => type === 'money');
  const stated = amounts.map(([, field]) => statedCurrencies(field, local, spread));
  const usual = (currencies: (string | null)[]) => prevailing(currencies, MOST) ?? undefined;
  const shared = usual(stated.flat());
  return new Map(amounts.map(([name], index) => [name, usual(stated[index] ?? []) ?? shared ?? local]));
}

/** The currency of each amount in a column, or none at all where most of them are bare numbers. */
function statedCurrencies(field: Field, local: string | undefined, records: readonly RawRecord[]) {
  const named = currencyInName(field, local);
  const stated = currenciesRead({ ...field, currency: named }, records);
  if (stated.length === 0 && named) return [named];
  if (shareOf(stated, Boolean) < 0.5) return [];
  // The site's country settles a shared sign, such as `$` in Canada.
  return named || !local ? stated.filter(Boolean) : currenciesRead({ ...field, currency: local }, records);
}

function currenciesRead(field: Field, records: readonly RawRecord[]): (string | null)[] {
  const read = fieldReader('', field, {});
  const amounts = records.map(read).flatMap((value) => (typeof value === 'string' && moneyOf(value)) || []);
  return amounts.filter(({ free }) => !free).map(({ currency }) => currency);
}

export function currencyInName({ from }: Field, local?: string): string | undefined {
  const [path = ''] = alternativesOf(from);
  const words = labelOf(path)
    .split('_')
    .filter((word) => !FALSE_FRIENDS.test(word));
  const signs = path.match(/[A-Z]{0,2}\p{Sc}|zł|kč|(?<=[([])[^)\]]{1,6}(?=[)\]])/giu) ?? [];
  return [...signs, ...words].map((text) => currencyIn(text, local)).find(Boolean) ?? undefined;
}

function localCurrency(
  { fields, source }: Recipe,
  samples: readonly Sample[],
  records: readonly RawRecord[],
) {
  const link =
    fields.url ?? Object.values(fields).find(({ type, track }) => type === 'url' && track !== false);
  const clues = [
    link ? valuesAt(link.from, records) : [],
    source && 'from' in source ? valuesAt(source.from, records) : [],
    source && 'constant' in source ? [source.constant] : [],
    samples.map(({ file }) => file.fallbackSource),
  ];
  const hosts = clues.map((sites) => sites.flatMap(hostIn)).find((found) => found.length > 0) ?? [];
  return prevailing(hosts.map(currencyOfHost), MOST) ?? undefined;
}

function hostIn(site: unknown): string[] {
  if (typeof site !== 'string') return [];
  const host = hostOf(/^[\w-]+\.[\w.-]+(\/|$)/.test(site) ? `//${site}` : site);
  return host ? [host] : [];
}
