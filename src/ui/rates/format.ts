import { DAY } from '../../core/days.ts';
import type { TypedRate } from '../../core/journal/entries.ts';
import type { DaySpan } from '../../core/rates/views.ts';
import { formatDay, formatNumber } from '../../display/format.ts';

const SHOWN_DIGITS = 7;

const formatRate = (rate: number) => formatNumber(Number(rate.toPrecision(SHOWN_DIGITS)));

export const formatEquation = (one: string, rate: number, other: string) =>
  `1 ${one} = ${formatRate(rate)} ${other}`;

export const formatSpan = ({ firstDay, lastDay }: DaySpan) =>
  [...new Set([firstDay, lastDay])].map((day) => formatDay(day * DAY)).join(' to ');

export const formatTypedRate = ({ currency, day, perEuro }: TypedRate) =>
  `the rate of ${formatDay(day * DAY)}, ${formatEquation('EUR', perEuro, currency)}`;
