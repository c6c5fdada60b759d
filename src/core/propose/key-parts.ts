import { isPromotion } from '../clean/promotion.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { isTime } from './kinds.ts';
import { labelOf, says, wordsBeyond } from './labels.ts';
import { alternativesOf, type Profile, profilesOf } from './profile.ts';
import { medianOf, shareOf, spreadOf } from './stats.ts';

const RECORDS_READ = 60;
/** In characters. Some marketplaces allow titles of 200. */
const LONGEST = { name: 250, description: 50, other: 120 };

/** Why a field is apt to change while its item stays the same. */
export type Weakness = 'scrape time' | 'changing time' | 'description' | 'promotion';

export function weaknessOf(
  name: string,
  recipe: Recipe,
  records: readonly RawRecord[],
): Weakness | undefined {
  const field = recipe.fields[name];
  const [path = name] = alternativesOf(field?.from);
  const [profile] = profilesOf([{ path, from: field?.from ?? path }], spreadOf(records, RECORDS_READ));
  if (!field || !profile || field.type === 'url') return undefined;
  if (alternativesOf(recipe.time, recipe.timeOfDay).includes(path)) return 'scrape time';
  if (field.type === 'time' || isTime(profile)) return weaknessOfTime(profile, recipe);
  if (field.type !== 'text') return undefined;
  if (name !== 'name' && (says(profile.label, 'promotion') || shareOf(profile.texts, isPromotion) >= 0.5))
    return says(profile.label, 'id', 'url', 'name') ? undefined : 'promotion';
  const kind = name === 'name' ? name : says(profile.label, 'description') ? 'description' : 'other';
  const prose = profile.texts.map((text) => (text.includes(' ') || /[^ -~]/.test(text) ? text.length : 0));
  return (medianOf(prose) ?? 0) > LONGEST[kind] ? 'description' : undefined;
}

/** Whether a field is the date of what is sold, such as a flight or a night in a hotel. */
export function isBookingDate(name: string, { fields }: Recipe): boolean {
  return [name, ...alternativesOf(fields[name]?.from)].some((path) => says(labelOf(path), 'booking'));
}

function weaknessOfTime({ label }: Profile, { time }: Recipe): Weakness | undefined {
  if (says(label, 'booking') || /first|creat/.test(label)) return undefined;
  if (says(label, 'scraped')) return 'scrape time';
  if (says(label, 'changing')) return 'changing time';
  return time === undefined && wordsBeyond(label, 'time').length === 0 ? 'scrape time' : undefined;
}
