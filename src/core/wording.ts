import { DAY } from './days.ts';
import { plainText } from './values.ts';

const DAYS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export const spellDay = (time: number) => DAYS.format(time);

export const spellTime = (time: number) =>
  time % DAY === 0 ? spellDay(time) : `${spellDay(time)}, ${new Date(time).toISOString().slice(11, 16)} UTC`;

export const spellPrice = (price: string | null) => (price === null ? 'no price' : plainText(price, 'money'));

export const shortened = (text: string) => (text.length > 60 ? `${text.slice(0, 60)}…` : text);
