/** How operators and functions are declared, so that a formula's types are checked before any record is read. */
import type { RE2JS } from 're2js';
import type { Exact } from './exact.ts';

export interface Terms {
  /** An amount of money is a number with a currency. */
  number: Exact;
  text: string;
  boolean: boolean;
  /** Epoch milliseconds. */
  time: number;
  pattern: RE2JS;
}

export type Kind = keyof Terms;
export type Term = Terms[Kind] | null;

export interface Signature {
  takes: readonly Kind[];
  /** The last argument may be given any number of times. */
  repeats?: boolean;
  gives: Kind;
  /** It is run with empty arguments too. Otherwise an empty argument gives an empty result. */
  takesEmpty?: boolean;
  run(...terms: Term[]): Term;
}

type Arguments<Takes extends readonly Kind[], Empty = never> = {
  [At in keyof Takes]: Terms[Takes[At]] | Empty;
};

export const signature = <const Takes extends readonly Kind[], Gives extends Kind>(
  takes: Takes,
  gives: Gives,
  run: (...terms: Arguments<Takes>) => Terms[Gives] | null,
): Signature => ({ takes, gives, run: run as unknown as Signature['run'] });

export const takingEmpty = <const Takes extends readonly Kind[], Gives extends Kind>(
  takes: Takes,
  gives: Gives,
  run: (...terms: Arguments<Takes, null>) => Terms[Gives] | null,
): Signature => ({ takes, gives, takesEmpty: true, run: run as unknown as Signature['run'] });

/** For one or more arguments of a kind, any of which may be empty. */
export const takingSeveral = <Takes extends Kind, Gives extends Kind>(
  kind: Takes,
  gives: Gives,
  run: (...terms: (Terms[Takes] | null)[]) => Terms[Gives] | null,
): Signature => ({ takes: [kind], gives, repeats: true, takesEmpty: true, run: run as Signature['run'] });
