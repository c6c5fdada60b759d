import { type Credit, creditOf } from './credit.ts';
import type { Budget, PageFacts, Plan } from './facts.ts';
import { type Prospect, type Shop, shopsOf } from './prospects.ts';

/** The days of budget that are kept back for shops that change everything at once. */
const RESERVE_DAYS = 2;

/** With this many more days of budget saved, a fetch need be worth only 1/e as much. */
const EASING_DAYS = 3;

/** After a day's first fetches, a fetch must be worth this much more, so that a few changes start no new round. */
const FOLLOW_UP_MARKUP = 1.25;

const PROBES = { mostPerShop: 50, shareOfBudget: 0.25 };

/** Call it again after fetching what is due: what those pages showed can make more of them due. */
export function plan(pages: readonly PageFacts[], budget: Budget): Plan {
  const credit = creditOf(pages, budget);
  if (credit.available === 0) return { due: [], credit: 0 };
  const shops = shopsOf(pages, budget.now);
  const candidates = shops.flatMap(({ prospects }) => prospects.filter(({ canBeDue }) => canBeDue));
  const due = new Map<number, string>();
  const take = ({ page }: Prospect, reason: string) => {
    if (due.size < credit.available && !due.has(page)) due.set(page, reason);
  };

  const overdue = candidates.filter(({ age }) => age >= budget.longestWaitDays);
  for (const one of overdue.sort((a, b) => a.lastSeen - b.lastSeen)) take(one, `Not seen for ${daysOf(one)}`);
  for (const one of probesOf(shops, budget, credit)) take(one, 'Shows whether the shop changed its prices');
  const priceAt = pricing(shops, budget);
  const markup = credit.spentToday > 0 ? FOLLOW_UP_MARKUP : 1;
  for (const { one, worth } of sortedByWorth(candidates, budget)) {
    if (due.size === credit.available || worth < markup * priceAt(credit.available - due.size)) break;
    take(one, `${Math.round(-100 * Math.expm1(-one.missed))}% likely to have changed`);
  }
  return { due: Array.from(due, ([page, reason]) => ({ page, reason })), credit: credit.available };
}

const daysOf = ({ age }: Prospect) => (age === 1 ? 'a day' : `${age} days`);

/** The days with a wrong price that one more fetch avoids. A page that would soon change again is worth little. */
const gainOf = ({ weight, rate }: Prospect, missed: number) =>
  (weight * (-Math.expm1(-missed) - missed * Math.exp(-missed))) / rate;

/** Near its longest wait a page must soon be paid for anyway, so fetching it now costs only part of a fetch. */
function sortedByWorth(candidates: Prospect[], { longestWaitDays }: Budget) {
  return candidates
    .filter(({ age }) => age < longestWaitDays)
    .map((one) => ({ one, worth: gainOf(one, one.missed) / (1 - (one.age / longestWaitDays) ** 2) }))
    .sort((a, b) => b.worth - a.worth);
}

/** On average days, a budget is best shared out in proportion to this. */
const demandOf = ({ weight, rate }: Prospect) => Math.sqrt(weight * rate);

const demandIn = ({ prospects }: Shop) => sumOf(prospects, demandOf);

/**
 * What a fetch must be worth, by the credit that is left. It starts from the gain at which average days
 * would use just the budget. Spending raises it, so a repeated call finds nothing more unless there is news.
 */
function pricing(shops: Shop[], { pagesPerDay }: Budget): (left: number) => number {
  const prospects = shops.flatMap((shop) => shop.prospects);
  const demand = sumOf(shops, demandIn);
  if (demand === 0 || pagesPerDay >= prospects.length) return () => 0;
  const wanted = prospects.filter(({ weight }) => weight > 0);
  const usualWait = (one: Prospect) => demand / (pagesPerDay * demandOf(one));
  const usualGain = sumOf(wanted, (one) => gainOf(one, one.rate * usualWait(one))) / wanted.length;
  const scarcity = 1 - pagesPerDay / prospects.length;
  const reserve = (RESERVE_DAYS * sumOf(shops, (shop) => shop.burstiness * demandIn(shop))) / demand;
  return (left) => scarcity * usualGain * Math.exp((reserve - left / pagesPerDay) / EASING_DAYS);
}

/** The pages to fetch first to detect a day of many changes. They are only among a day's first fetches. */
function probesOf(shops: Shop[], { pagesPerDay }: Budget, { spentToday }: Credit): Prospect[] {
  const room = PROBES.shareOfBudget * pagesPerDay - spentToday;
  const demand = sumOf(shops, demandIn);
  return shops.flatMap((shop) => {
    const waiting = shop.prospects.filter(({ canBeDue }) => canBeDue);
    const share = (shop.burstiness * room * demandIn(shop)) / demand;
    const count = Math.min(PROBES.mostPerShop, share) - (shop.prospects.length - waiting.length);
    return count >= 1 ? waiting.sort((a, b) => b.rate * b.age - a.rate * a.age).slice(0, count) : [];
  });
}

const sumOf = <Term>(terms: Term[], amountOf: (term: Term) => number) =>
  terms.reduce((sum, term) => sum + amountOf(term), 0);
