import { currencyIn, currencyOfHost } from '../clean/currency.ts';
import { hostOf } from '../clean/url.ts';
import { fieldReader } from '../recipe/field-reader.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import { moneyOf, type RawRecord } from '../values.ts';
import { labelOf } from './labels.ts';
import { alternativesOf, valuesAt } from './profile.ts';
import { prevailing, spreadOf } from './stats.ts';

const RECORDS_READ = 200;
const MOST = 0.8;
/** Words in a header that spell a currency by accident. */
const FALSE_FRIENDS = /^(all|top|try|cup|pen|mad|gel|bob|sos|mop|won|real|rand|sum|som|r|p|k|m|s|l|q)$/;

/** Each money field's currency: from its values or its name, else as the other amounts', else the site's. */
export function currenciesOf(recipe: Recipe, samples: readonly Sample[], records: readonly RawRecord[]) {
  const spread = spreadOf(records, RECORDS_READ);
  const local = localCurrency(recipe, samples, spread);
  const amounts = Object.entries(recipe.fields).filter(([, { type }]) => type === 'money');
  const stated = amounts.map(([, field]) => statedCurrency(field, local, spread));
  const shared = prevailing(stated.filter(Boolean), 0.6) ?? local;
  return new Map(amounts.map(([name], index) => [name, stated[index] ?? shared]));
}

function statedCurrency(field: Field, local: string | undefined, records: readonly RawRecord[]) {
  const named = currencyInName(field, local);
  if (named) return usualCurrency({ ...field, currency: named }, records);
  const statesOne = usualCurrency({ ...field, currency: undefined }, records) !== undefined;
  // The site's country settles a shared sign, such as `$` in Canada.
  return statesOne ? usualCurrency({ ...field, currency: local }, records) : undefined;
}

function usualCurrency(field: Field, records: readonly RawRecord[]): string | undefined {
  const read = fieldReader('', field, {});
  const amounts = records.map(read).flatMap((value) => (typeof value === 'string' && moneyOf(value)) || []);
  const currencies = amounts.filter(({ free }) => !free).map(({ currency }) => currency);
  return currencies.length === 0 ? field.currency : (prevailing(currencies, MOST) ?? undefined);
}

function currencyInName({ from }: Field, local: string | undefined): string | undefined {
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
