/** Version 1 of the Frankfurter service, which serves the ECB's rates. */
import * as z from 'zod/mini';
import { DAY, dayOf, isoDay } from '../days.ts';
import { LarderError } from '../errors.ts';
import { addQuote, type Quotes, spanOf } from './quotes.ts';
import type { DaySpan } from './views.ts';

const FIRST_PUBLISHED = dayOf(Date.UTC(1999, 0, 4));
/** Asked for more than a year, the service may answer with weekly averages. */
const LONGEST_REQUEST = 360;
/** Longer than any run of days on which the bank is closed. */
const WEEK = 7;

const replySchema = z.object({
  amount: z.optional(z.literal(1)),
  base: z.literal('EUR'),
  rates: z.record(z.iso.date(), z.record(z.string().check(z.regex(/^[A-Z]{3}$/)), z.number().check(z.gt(0)))),
});

export const pathFor = ({ firstDay, lastDay }: DaySpan) => `/v1/${isoDay(firstDay)}..${isoDay(lastDay)}`;

export function readReply(reply: unknown): Quotes {
  const { rates } = replySchema.safeParse(reply).data ?? {};
  if (!rates) throw new LarderError('It is not a list of daily rates per euro.');
  const quotes: Quotes = new Map();
  for (const [date, ofDay] of Object.entries(rates)) {
    for (const [code, rate] of Object.entries(ofDay)) addQuote(quotes, code, dayOf(Date.parse(date)), rate);
  }
  const { firstDay, lastDay } = spanOf(quotes);
  if (Object.keys(rates).length < (lastDay - firstDay - WEEK) / 2)
    throw new LarderError('It leaves out most days, so its rates may be averages.');
  return quotes;
}

/** The spans to request, so that every day of `wanted` has a rate. They overlap, so that a holiday leaves no gap. */
export function requestsFor(wanted: DaySpan, stored: readonly DaySpan[]): DaySpan[] {
  return gapsIn(wanted, stored).flatMap((gap) => {
    const requests: DaySpan[] = [];
    for (
      let firstDay = gap.firstDay;
      requests.at(-1)?.lastDay !== gap.lastDay;
      firstDay += LONGEST_REQUEST - WEEK
    )
      requests.push({ firstDay, lastDay: Math.min(gap.lastDay, firstDay + LONGEST_REQUEST) });
    return requests;
  });
}

function gapsIn(wanted: DaySpan, stored: readonly DaySpan[]): DaySpan[] {
  const start = Math.max(FIRST_PUBLISHED, wanted.firstDay);
  const end = { firstDay: wanted.lastDay + 1, lastDay: Infinity };
  const gaps: DaySpan[] = [];
  let reached = FIRST_PUBLISHED - 1;
  for (const { firstDay, lastDay } of [...stored, end].sort((a, b) => a.firstDay - b.firstDay)) {
    if (firstDay > start && hasWeekdayBetween(reached, firstDay)) {
      // The first day wanted may be a holiday, which takes the rate before it.
      const from = Math.max(FIRST_PUBLISHED, reached, start - WEEK);
      gaps.push({ firstDay: from, lastDay: Math.min(firstDay, wanted.lastDay) });
    }
    reached = Math.max(reached, lastDay);
  }
  return gaps;
}

const hasWeekdayBetween = (after: number, before: number) =>
  [after + 1, after + 2, after + 3].some((day) => day < before && new Date(day * DAY).getUTCDay() % 6 !== 0);
