import { expect, test } from 'vitest';
import { isSameRule } from './same-rule.ts';

test('rules are the same whatever the order of their filters, and whichever are left unset', () => {
  const trigger = { kind: 'drop', percent: 10 };
  const rule = { trigger, scope: { source: 'a', stock: 'in' } };
  expect(isSameRule(rule, { trigger, scope: { stock: 'in', search: undefined, source: 'a' } })).toBe(true);
  expect(isSameRule(rule, { trigger, scope: { source: 'a' } })).toBe(false);
  expect(isSameRule(rule, { ...rule, trigger: { kind: 'drop', percent: 5 } })).toBe(false);
});
