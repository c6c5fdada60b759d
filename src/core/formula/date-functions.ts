import { dateOfParts } from '../clean/month.ts';
import { instantOf, wallClockOf } from '../clean/zone.ts';
import { DAY, dayOf } from '../days.ts';
import { Failure } from './errors.ts';
import { fromNumber, toDecimal, toInteger } from './exact.ts';
import { type Signature, signature } from './signature.ts';

const LAST_TIME = Date.UTC(9999, 11, 31);
const FIRST_TIME = Date.UTC(1000, 0, 1);

/** Days are those of the recipe's zone. */
export function dateFunctionsIn(zone: string | undefined): Record<string, Signature[]> {
  const wall = (time: number) => wallClockOf(time, zone);
  const instant = (clock: number) => {
    if (!(clock >= FIRST_TIME && clock <= LAST_TIME)) throw new Failure('a date is out of range');
    return instantOf(clock, undefined, zone) ?? null;
  };
  const part = (of: (date: Date) => number) => [
    signature(['time'], 'number', (time) => fromNumber(of(new Date(wall(time))))),
  ];
  return {
    time: [signature(['time'], 'time', (time) => time)],
    date: [
      signature(['time'], 'time', (time) => instant(dayOf(wall(time)) * DAY)),
      signature(['number', 'text', 'number'], 'time', (year, month, day) => {
        const parts = [toDecimal(year), month, toDecimal(day)] as const;
        const date = dateOfParts(...parts);
        if (!date) throw new Failure(`${parts.join('-')} is not a date`);
        return instant(Date.parse(date));
      }),
    ],
    year: part((date) => date.getUTCFullYear()),
    month: part((date) => date.getUTCMonth() + 1),
    day: part((date) => date.getUTCDate()),
    weekday: part((date) => date.getUTCDay() || 7),
    add_days: [
      signature(['time', 'number'], 'time', (time, days) => instant(wall(time) + toInteger(days) * DAY)),
    ],
    days_between: [
      signature(['time', 'time'], 'number', (from, to) => fromNumber(dayOf(wall(to)) - dayOf(wall(from)))),
    ],
  };
}
