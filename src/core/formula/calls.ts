/** Chooses among the signatures of an operator or a function, by the kinds of its arguments. */
import type { Value } from '../values.ts';
import { Failure, FormulaFault } from './errors.ts';
import type { Kind, Signature, Term } from './signature.ts';
import { patternOf } from './text-functions.ts';

/** A checked part of a formula. */
export interface Expression {
  /** Undefined for `null`, which suits any kind. */
  kind: Kind | undefined;
  at: number;
  isLiteral?: boolean;
  /** It is a lookup in a table that is not at hand, so its kind cannot be told. */
  isUnknown?: boolean;
  evaluate(values: readonly Value[]): Term;
}

export const KIND_NAMES: Record<Kind, string> = {
  number: 'a number',
  text: 'text',
  boolean: 'true or false',
  time: 'a time',
  pattern: 'a pattern in quotes',
};

export const literal = (kind: Kind | undefined, at: number, term: Term): Expression => ({
  kind,
  at,
  isLiteral: true,
  evaluate: () => term,
});

/** What cannot be worked out from literals would fail on every record, so it is the formula's fault. */
export function workedOut(kind: Kind, at: number, work: () => Term): Expression {
  try {
    return literal(kind, at, work());
  } catch (error) {
    throw error instanceof Failure ? new FormulaFault(error.message, at) : error;
  }
}

/** Undefined if it cannot be of that kind. */
export function converted(
  given: Expression,
  kind: Kind,
  conversions: readonly Signature[],
): Expression | undefined {
  if (given.kind === undefined || given.kind === kind) return given;
  if (kind === 'pattern')
    return given.isLiteral && given.kind === 'text'
      ? workedOut(kind, given.at, () => patternOf(String(given.evaluate([]))))
      : undefined;
  const conversion = conversions.find(({ takes, gives }) => takes[0] === given.kind && gives === kind);
  return conversion && applied(conversion, [given], given.at);
}

export function call(
  name: string,
  signatures: readonly Signature[],
  given: readonly Expression[],
  conversions: readonly Signature[],
  at: number,
): Expression {
  const possible = signatures.filter(({ takes, repeats }) =>
    repeats ? given.length >= takes.length : given.length === takes.length,
  );
  for (const allowed of [[], conversions]) {
    for (const one of possible) {
      const kinds = given.map((_, place) => one.takes[place] ?? one.takes.at(-1) ?? 'text');
      if (!given.every((argument, place) => canBe(argument, kinds[place], allowed))) continue;
      return applied(
        one,
        given.map((argument, place) => converted(argument, kinds[place] ?? 'text', allowed) ?? argument),
        at,
      );
    }
  }
  const spell = (kinds: readonly (Kind | undefined)[]) =>
    kinds.map((kind) => (kind ? KIND_NAMES[kind] : 'null')).join(' and ') || 'nothing';
  const taken = (possible.length > 0 ? possible : signatures).map(({ takes }) => spell(takes));
  throw new FormulaFault(
    `${name} takes ${taken.join(', or ')}, and is given ${spell(given.map(({ kind }) => kind))}`,
    at,
  );
}

const canBe = (
  { kind, isLiteral }: Expression,
  wanted: Kind | undefined,
  conversions: readonly Signature[],
) =>
  kind === undefined ||
  kind === wanted ||
  (wanted === 'pattern' && kind === 'text' && isLiteral) ||
  conversions.some(({ takes, gives }) => takes[0] === kind && gives === wanted);

function applied(
  { gives, takesEmpty, run }: Signature,
  given: readonly Expression[],
  at: number,
): Expression {
  const parts = given.map(({ evaluate }) => evaluate);
  const evaluate = (values: readonly Value[]) => {
    const terms: Term[] = [];
    for (const part of parts) {
      const term = part(values);
      if (term === null && !takesEmpty) return null;
      terms.push(term);
    }
    return run(...terms);
  };
  return given.every(({ isLiteral }) => isLiteral)
    ? workedOut(gives, at, () => evaluate([]))
    : { kind: gives, at, evaluate };
}
