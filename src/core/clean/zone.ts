import { DAY, FIXED_ZONE, MINUTE } from '../days.ts';
import { memoized } from './memo.ts';

const HOUR = 60 * MINUTE;

/** Hours ahead of UTC. An abbreviation with several meanings needs the recipe's zone to pick one. */
const ABBREVIATIONS: ReadonlyMap<string, readonly number[]> = new Map(
  Object.entries({
    z: [0],
    ut: [0],
    utc: [0],
    gmt: [0],
    wet: [0],
    west: [1],
    cet: [1],
    cest: [2],
    mez: [1],
    mesz: [2],
    eet: [2],
    eest: [3],
    msk: [3],
    sast: [2],
    pkt: [5],
    wib: [7],
    ict: [7],
    hkt: [8],
    sgt: [8],
    awst: [8],
    jst: [9],
    kst: [9],
    acst: [9.5],
    acdt: [10.5],
    aest: [10],
    aedt: [11],
    nzst: [12],
    nzdt: [13],
    brt: [-3],
    est: [-5],
    edt: [-4],
    cdt: [-5],
    mst: [-7],
    mdt: [-6],
    pst: [-8],
    pdt: [-7],
    akst: [-9],
    akdt: [-8],
    hst: [-10],
    cst: [-6, 8],
    ist: [5.5, 1, 2],
    bst: [1, 6],
    ast: [-4, 3],
  }),
);

const OFFSET = /^(?:gmt|utc)? ?([+-])(\d\d?)(?::?([0-5]\d))?(?::(\d\d))?$/i;

/**
 * The instant of a clock reading, which is given as if it were UTC.
 * `stated` is the offset or abbreviation written after it, if any, and otherwise `zone` applies.
 */
export function instantOf(wall: number, stated: string | undefined, zone = 'UTC'): number | undefined {
  if (!stated) return inZone(wall, zone);
  if (stated === 'Z' || stated === '+00:00') return wall;
  const meanings = ABBREVIATIONS.get(stated.toLowerCase())?.map((hours) => wall - hours * HOUR);
  if (meanings) return meanings.find((instant) => meanings.length === 1 || instant === inZone(wall, zone));
  const offset = offsetOf(stated);
  return offset !== undefined && Math.abs(offset) <= 14 * HOUR ? wall - offset : undefined;
}

/** What a clock in the zone reads at an instant, given as if it were UTC. */
export function wallClockOf(instant: number, zone = 'UTC'): number {
  if (zone === 'UTC') return instant;
  return (
    instant + (FIXED_ZONE.test(zone) ? instant - inZone(instant, zone) : offsetsIn(zone)(String(instant)))
  );
}

function offsetOf(text: string): number | undefined {
  const [, sign, hours, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  if (!sign) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * 1000);
}

/** A clock time that occurs twice is taken as the earlier, and one that is skipped keeps the offset from before. */
function inZone(wall: number, zone: string): number {
  if (zone === 'UTC') return wall;
  if (FIXED_ZONE.test(zone)) return wall - (offsetOf(zone.replace('−', '-')) ?? 0);
  const offsetAt = offsetsIn(zone);
  const day = Math.floor(wall / DAY) * DAY;
  const [before, after] = [offsetAt(String(day - DAY)), offsetAt(String(day + 2 * DAY))];
  if (before === after) return wall - before;
  return wall - ([before, after].find((offset) => offsetAt(String(wall - offset)) === offset) ?? before);
}

const offsetsIn = memoized((timeZone) => {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return memoized(
    (instant) =>
      offsetOf(
        format
          .format(Number(instant))
          .replace(/^.*GMT/, '')
          .replace('−', '-'),
      ) ?? 0,
  );
});
