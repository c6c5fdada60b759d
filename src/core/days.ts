export const MINUTE = 60_000;
export const DAY = 86_400_000;

/** The UTC day of a time, counted from 1 January 1970. */
export const dayOf = (time: number) => Math.floor(time / DAY);

/** Such as 2024-05-01. */
export const isoDay = (day: number) => new Date(day * DAY).toISOString().slice(0, 10);
