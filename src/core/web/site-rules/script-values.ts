import { type Literal, literalsIn } from '../product/embedded/literals.ts';
import { stablePartOf } from './features.ts';

/** A value in a script's data. */
export interface ScriptValue {
  /** Its own key, and then those of the objects around it. */
  keys: string[];
  text: string;
}

const MAX_KEYS = 4;
const ASSIGNMENT = /(?<![\w$])([\w$]{1,40}) ?= ?["']?(\d[\d.,]{0,20}\d|\d)["']?[;,\n]/g;

export function* valuesIn(script: string): Generator<ScriptValue> {
  for (const [, name = '', text = ''] of script.matchAll(ASSIGNMENT))
    yield { keys: [stablePartOf(name)], text };
  for (const literal of literalsIn(script, /\d/)) yield* valuesUnder([], literal);
}

function* valuesUnder(keys: string[], value: Literal): Generator<ScriptValue> {
  if (typeof value === 'string') return yield { keys, text: value };
  for (const [name, member] of value.entries()) {
    // Objects are often keyed by a product's id, which tells no more than a place in a list.
    const key = stablePartOf(String(name).slice(0, 80));
    yield* valuesUnder(key ? [key, ...keys].slice(0, MAX_KEYS) : keys, member);
  }
}
