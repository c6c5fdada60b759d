import { isRoundedBarcode, isRoundedCode } from '../clean/rounded-code.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { isTime } from './kinds.ts';
import { labelOf, says, wordsBeyond } from './labels.ts';
import { holdsPromotions } from './price-marks.ts';
import { alternativesOf, type Profile, profilesOf, valuesAt } from './profile.ts';
import { medianOf, shareOf, spreadOf } from './stats.ts';

const RECORDS_READ = 60;
const CODES_READ = 1000;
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
  if (alternativesOf(recipe.time, recipe.timeOfDay, recipe.timeMonth, recipe.timeDay).includes(path))
    return 'scrape time';
  if (field.type === 'time' || isTime(profile)) return weaknessOfTime(profile, recipe);
  if (field.type !== 'text' || says(profile.label, 'id')) return undefined;
  if (name !== 'name' && !says(profile.label, 'name') && holdsPromotions(profile)) return 'promotion';
  const kind = name === 'name' ? name : says(profile.label, 'description') ? 'description' : 'other';
  const prose = profile.texts.map((text) => (text.includes(' ') || /[^ -~]/.test(text) ? text.length : 0));
  return (medianOf(prose) ?? 0) > LONGEST[kind] ? 'description' : undefined;
}

/** Whether a spreadsheet has rounded more than the odd one of a field's codes, so that they name nothing. */
export function holdsRoundedCodes(name: string, { fields }: Recipe, records: readonly RawRecord[]): boolean {
  const isRounded = name === 'gtin' ? isRoundedBarcode : isRoundedCode;
  const codes = valuesAt(fields[name]?.from ?? name, spreadOf(records, CODES_READ));
  return shareOf(codes, (code) => typeof code === 'string' && isRounded(code.trim())) > 0.005;
}

/** Whether a field is the date of what is sold, such as a flight or a night in a hotel. */
export function isBookingDate(name: string, { fields, time }: Recipe): boolean {
  const { from, type, track } = fields[name] ?? {};
  const labels = [name, ...alternativesOf(from)].map(labelOf);
  const isSecondDate = time !== undefined && type === 'time' && track !== false;
  return labels.some(
    (label) => says(label, 'booking') || (isSecondDate && wordsBeyond(label, 'time').length === 0),
  );
}

function weaknessOfTime({ label }: Profile, { time }: Recipe): Weakness | undefined {
  if (says(label, 'booking') || /first|creat/.test(label)) return undefined;
  if (says(label, 'scraped')) return 'scrape time';
  if (says(label, 'changing')) return 'changing time';
  return time === undefined && wordsBeyond(label, 'time').length === 0 ? 'scrape time' : undefined;
}
