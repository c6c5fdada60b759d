import type { Rule } from '../../core/alerts/rule.ts';
import { jsonOf } from '../../core/clean/json.ts';

type Terms = Pick<Rule, 'trigger' | 'scope'>;

/** By way of JSON, which drops what is unset. */
const textOf = ({ trigger, scope }: Terms) => jsonOf(JSON.parse(JSON.stringify([trigger, scope])));

/** Two such rules would raise every alert twice. */
export const isSameRule = (a: Terms, b: Terms) => textOf(a) === textOf(b);
