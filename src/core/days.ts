export const MINUTE = 60_000;
export const DAY = 86_400_000;

/** The UTC day of a time, counted from 1 January 1970. */
export const dayOf = (time: number) => Math.floor(time / DAY);

/** Such as 2024-05-01. */
export const isoDay = (day: number) => new Date(day * DAY).toISOString().slice(0, 10);

/** A zone that is only an offset. Engines differ on whether it is one, so Larder reads it itself. */
export const FIXED_ZONE = /^[+−-](?:[01]\d|2[0-3])(?::?[0-5]\d)?$/;
