import { amended, withField } from '../recipe/edit.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { assembleAmounts } from './amounts.ts';
import { currenciesOf } from './currency-choice.ts';
import { withLocale } from './locale.ts';
import { placeOf, placesIn } from './places.ts';
import { alternativesOf, type Paths, profilesOf, recordsOf } from './profile.ts';
import { shapePathOf } from './shape.ts';

/** The recipe with a field read from elsewhere. The settings that described its old column are proposed afresh. */
export function withFieldFrom(recipe: Recipe, name: string, from: Paths, samples: readonly Sample[]): Recipe {
  const old = recipe.fields[name];
  if (!old) return recipe;
  const records = recordsOf(samples, recipe.variants);
  // `canonical` says how the collection spells addresses, whichever column they come from.
  const { track, required, unless, min, max, canonical } = old;
  const field = amended(fieldAt(from, old, records, recipe.variants), {
    track,
    required,
    unless,
    min,
    max,
    canonical,
  });
  const local = withLocale(withField(recipe, name, field), samples).fields[name] ?? field;
  // A currency that no column states came from the user, so it applies to the shop and not just to the old column.
  const isUsers =
    old.currency !== undefined && currenciesOf(recipe, samples, records).get(name) === undefined;
  return withField(recipe, name, isUsers ? { currency: old.currency, ...local } : local);
}

function fieldAt(from: Paths, { type }: Field, records: readonly RawRecord[], variants?: string): Field {
  const path = shapePathOf(alternativesOf(from)[0] ?? '');
  const [profile] = profilesOf([{ path, from }], records);
  if (!profile) return { from, type };
  const place = placeOf(profile, records, variants, type);
  if (type === 'money') {
    const others = placesIn(records, variants).filter((other) => other.path !== path);
    assembleAmounts([place, ...others]);
  }
  return place.field;
}
