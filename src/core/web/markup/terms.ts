/** The conditions under which an offer, or one of its price specifications, is not what anyone pays now. */
import { DAY } from '../../days.ts';
import type { Thing } from './thing.ts';

const CHARGE = /^(?:delivery|payment)chargespecification$/;
const CONDITIONS = ['validformembertier', 'billingduration', 'pricecomponenttype', 'leaselength'];
const NOT_ASKED = /invoice|minimumadvertised/i;
const NOT_A_SALE = /lease|buy$|dispose/i;
const ANY_CUSTOMER = /enduser|consumer|public$/i;

/** Not a delivery charge, an instalment, a lease, a dealer's figure, or a price for members or for buying in bulk. */
export function isForEveryone(terms: Thing): boolean {
  const least = Number(terms.things('eligiblequantity')[0]?.text('minvalue', 'value') ?? 1);
  const customers = terms.members('eligiblecustomertype');
  return (
    !terms.is(CHARGE) &&
    !terms.has(...CONDITIONS) &&
    !(least > 1) &&
    !NOT_ASKED.test(terms.member('pricetype') ?? '') &&
    !NOT_A_SALE.test(terms.member('businessfunction') ?? '') &&
    (customers.length === 0 || customers.some((customer) => ANY_CUSTOMER.test(customer)))
  );
}

/** A date with no zone may be a day ahead or behind, so it counts only once that is past doubt. */
export function isValidAt(terms: Thing, time: number | undefined): boolean {
  if (time === undefined) return true;
  const [from, to] = [terms.text('validfrom'), terms.text('validthrough', 'pricevaliduntil')];
  return !(timeOf(from, -DAY / 2) > time) && !(timeOf(to, 1.5 * DAY) < time);
}

function timeOf(text = '', leeway: number): number {
  if (/^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)$/.test(text)) return Date.parse(text);
  return Date.parse(/^\d{4}-\d\d-\d\d/.exec(text)?.[0] ?? '') + leeway;
}
