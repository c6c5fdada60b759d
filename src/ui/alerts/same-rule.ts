import type { Rule } from '../../core/alerts/rule.ts';

type Terms = Pick<Rule, 'trigger' | 'scope'>;

const textOf = ({ trigger, scope }: Terms) =>
  JSON.stringify(
    Object.entries({ ...trigger, ...scope })
      .filter(([, value]) => value !== undefined)
      .sort(),
  );

/** Two such rules would raise every alert twice. */
export const isSameRule = (a: Terms, b: Terms) => textOf(a) === textOf(b);
