import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { interpret } from './interpret.ts';
import { labelOf, says } from './labels.ts';
import { MEANINGS, type Place, readsAlike } from './places.ts';
import { alternativesOf, type Paths, recordsOf } from './profile.ts';
import { itemsIn } from './record-kinds.ts';
import { pathsOf, shapePathOf } from './shape.ts';

/** Fewer records than this may all lack an optional field by chance. */
const ENOUGH_RECORDS = 3;

/** Something that a recipe reads from a record. */
interface Use {
  role: 'field' | 'cents' | 'currency' | 'time' | 'time part' | 'source';
  /** The recipe's field that it goes into, if any. */
  name: string;
  from: Paths;
}

/** How a scraper's file differs from what its recipe knows. */
export interface Changes {
  added: Place[];
  dropped: Use[];
  renamed: { use: Use; to: Paths }[];
}

export function changesOf(recipe: Recipe, knownPaths: readonly string[], all: readonly Sample[]): Changes {
  const samples = itemsIn(recipe, all);
  const records = recordsOf(samples, recipe.variants);
  const present = pathsOf(records);
  const uses = usesOf(recipe);
  const missing = uses.filter(({ from }) => !covers(from, present) && !isFound(from, records));
  const accounted = alternativesOf([...knownPaths], ...uses.map(({ from }) => from));
  const isNew = (from: Paths) => !covers(accounted, from);
  if (records.length === 0 || (missing.length === 0 && !present.some(isNew)))
    return { added: [], dropped: [], renamed: [] };

  const { places, time, source } = interpret(samples, recipe.variants);
  const fresh = new Set(
    [...places, time, source].filter((place) => place !== undefined).filter(({ from }) => isNew(from)),
  );
  const renamed = missing.flatMap((use) => {
    const successor = use.role === 'field' ? successorOf(use, recipe, [...fresh], missing) : undefined;
    const place = use.role === 'time' ? time : successor;
    if (place && fresh.delete(place)) return [{ use, to: place.from }];
    const currency = places.find(({ meaning }) => meaning === 'price')?.field.currencyFrom;
    return use.role === 'currency' && currency && isNew(currency) ? [{ use, to: currency }] : [];
  });
  const dropped = missing.filter((use) => {
    if (renamed.some((rename) => rename.use === use)) return false;
    if (isEssential(use, recipe)) return knownPaths.length === 0 || covers(use.from, knownPaths);
    return covers(use.from, knownPaths) && records.length >= ENOUGH_RECORDS && !comesWithSales(use);
  });
  return { added: [...fresh], dropped, renamed };
}

export function usesOf({ fields, time, timeOfDay, timeMonth, timeDay, source }: Recipe): Use[] {
  const uses: (Omit<Use, 'from'> & { from?: Paths })[] = [
    ...Object.entries(fields).flatMap(([name, { from, currencyFrom, centsFrom }]) => [
      { role: 'field' as const, name, from },
      { role: 'cents' as const, name, from: centsFrom },
      { role: 'currency' as const, name, from: currencyFrom },
    ]),
    { role: 'time', name: '', from: time },
    ...[timeOfDay, timeMonth, timeDay].map((from) => ({ role: 'time part' as const, name: '', from })),
    { role: 'source', name: '', from: source && 'from' in source ? source.from : undefined },
  ];
  const isComputed = ({ role, from }: Use) => role !== 'field' && fields[String(from)]?.formula !== undefined;
  return uses.filter((use): use is Use => use.from !== undefined).filter((use) => !isComputed(use));
}

/** Whether reading `from` reads one of the paths, or an object that holds it. */
export function covers(from: Paths, paths: string | readonly string[]): boolean {
  const comparable = (path: string) => `${shapePathOf(path).trim().toLowerCase()}.`;
  const prefixes = alternativesOf(from).map(comparable);
  return [paths]
    .flat()
    .map(comparable)
    .some((path) => prefixes.some((prefix) => path.startsWith(prefix)));
}

function isFound(from: Paths, records: readonly RawRecord[]): boolean {
  const get = getterFor(from);
  return records.some((record) => get(record) !== undefined);
}

function isEssential({ role, name }: Use, { key, fields }: Recipe): boolean {
  if (role === 'time' || role === 'source') return true;
  return ['name', 'price', 'in_stock', ...key].includes(name) || fields[name]?.required === true;
}

/** What a scraper writes only while something is on offer. */
function comesWithSales({ name }: Use): boolean {
  return says(labelOf(name), 'regular', 'current', 'discount');
}

/** The new place that holds what a field's old place did. */
function successorOf(
  { name, from }: Use,
  { fields }: Recipe,
  fresh: Place[],
  missing: Use[],
): Place | undefined {
  const field = fields[name];
  if (!field) return undefined;
  const alike = fresh.filter((place) => place.values.length > 0 && readsAlike(field, place.field));
  const byMeaning = alike.find(({ meaning }) => meaning === name);
  if (byMeaning || (MEANINGS.includes(name) && field.type === 'money')) return byMeaning;

  const free = alike.filter(({ meaning }) => !meaning || !Object.hasOwn(fields, meaning));
  const words = wordsOf(alternativesOf(from)[0] ?? '');
  const sameNameImports = free.filter(({ path }) => includesEither(words, wordsOf(path)));
  if (sameNameImports.length === 1) return sameNameImports[0];
  // A guess would mix two things in one column. Only an identifier that gives way to another is safe to take.
  const isIdentifier = (label: string) => says(label, 'sku', 'id') && !says(label, 'otherThing');
  const identifiers = free.filter(({ label }) => isIdentifier(label));
  return missing.length === 1 && identifiers.length === 1 && isIdentifier(labelOf(name))
    ? identifiers[0]
    : undefined;
}

function wordsOf(path: string): string[] {
  return labelOf(path).split('_');
}

function includesEither(a: readonly string[], b: readonly string[]): boolean {
  return a.every((word) => b.includes(word)) || b.every((word) => a.includes(word));
}
