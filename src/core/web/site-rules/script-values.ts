import { stablePartOf } from './features.ts';

/** A number in a script's data. */
export interface ScriptValue {
  /** Its own key, and then those of the objects around it. */
  keys: string[];
  text: string;
}

const MAX_KEYS = 4;
/** A key with its number or its opening bracket, or a bare bracket. Quotes may be escaped, as in JSON within a string. */
const TOKEN =
  /(?<![\w$])([\w$]{1,40})\\{0,3}["']?\s{0,2}[:=]\s{0,4}(?:([{[])|\\{0,3}["']([^\d"'\\{}[\]]{0,4}\d[\d., \u00a0]{0,20}[^\d"'\\{}[\]]{0,4})\\{0,3}["']|(\d{1,15}(?:\.\d{1,15})?)(?![\w.]))|[{}[\]]/g;

/** Reads JSON and object literals alike, and runs nothing. */
export function* valuesIn(script: string): Generator<ScriptValue> {
  const open: string[][] = [];
  for (const [token, name, bracket, quoted, bare] of script.matchAll(TOKEN)) {
    const outer = open.at(-1) ?? [];
    const key = name && stablePartOf(name);
    const keys = key ? [key, ...outer].slice(0, MAX_KEYS) : outer;
    const text = quoted ?? bare;
    if (text) yield { keys, text };
    else if (bracket || '{['.includes(token)) open.push(keys);
    else open.pop();
  }
}
