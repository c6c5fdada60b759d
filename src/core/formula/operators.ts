import { add, compare, divide, multiply, negate, remainder, subtract } from './exact.ts';
import { type Signature, signature, takingEmpty } from './signature.ts';
import { bounded } from './text-functions.ts';

const NUMBERS = ['number', 'number'] as const;

const order = <Value>(a: Value, b: Value) => (a < b ? -1 : Number(a > b));

const comparison = (holds: (sign: number) => boolean) => [
  signature(NUMBERS, 'boolean', (a, b) => holds(compare(a, b))),
  signature(['time', 'time'], 'boolean', (a, b) => holds(order(a, b))),
  signature(['text', 'text'], 'boolean', (a, b) => holds(order(a, b))),
];

/** Empty equals only empty, so that `x == null` can ask. */
const equality = (wanted: boolean) => [
  takingEmpty(NUMBERS, 'boolean', (a, b) => (a && b ? compare(a, b) === 0 : a === b) === wanted),
  ...(['time', 'boolean', 'text'] as const).map((kind) =>
    takingEmpty([kind, kind], 'boolean', (a, b) => (a === b) === wanted),
  ),
];

/** Those that need not evaluate both sides are in `compile.ts`. */
export const OPERATORS: Record<string, Signature[]> = {
  '+': [signature(NUMBERS, 'number', add), signature(['text', 'text'], 'text', (a, b) => bounded(a + b))],
  '-': [signature(NUMBERS, 'number', subtract), signature(['number'], 'number', negate)],
  '*': [signature(NUMBERS, 'number', multiply)],
  '/': [signature(NUMBERS, 'number', divide)],
  '%': [signature(NUMBERS, 'number', remainder)],
  '!': [signature(['boolean'], 'boolean', (a) => !a)],
  '==': equality(true),
  '!=': equality(false),
  '<': comparison((sign) => sign < 0),
  '<=': comparison((sign) => sign <= 0),
  '>': comparison((sign) => sign > 0),
  '>=': comparison((sign) => sign >= 0),
};
