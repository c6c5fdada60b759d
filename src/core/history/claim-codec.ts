/**
 * Claims as compact JSON. Each is three numbers: how its time, file and line depart from the step before,
 * which is zero for a regular scrape. An object follows where values differ from the previous claim's.
 */
import type { Value } from '../values.ts';
import type { Claim, PartialValues } from './claim.ts';

/** JSON has no undefined, so an empty list stands for a column that the claim does not speak of. */
type Patch = Record<number, Value | []>;

export function encodeClaims(claims: readonly Claim[]): string {
  const tokens: (number | Patch)[] = [];
  let last: Claim = { time: 0, file: 0, line: 0, values: [] };
  let timeStep = 0;
  let lineStep = 0;
  for (const claim of claims) {
    tokens.push(claim.time - last.time - timeStep, claim.file - last.file, claim.line - last.line - lineStep);
    const patch = claim.values === last.values ? undefined : patchBetween(last.values, claim.values);
    if (patch) tokens.push(patch);
    if (claim !== claims[0]) timeStep = claim.time - last.time;
    lineStep = claim.line - last.line;
    last = claim;
  }
  return JSON.stringify(tokens);
}

export function decodeClaims(text: string): Claim[] {
  const tokens: (number | Patch)[] = JSON.parse(text);
  const claims: Claim[] = [];
  let last: Claim = { time: 0, file: 0, line: 0, values: [] };
  let timeStep = 0;
  let lineStep = 0;
  for (let at = 0; at < tokens.length; ) {
    const time = last.time + timeStep + Number(tokens[at++]);
    const file = last.file + Number(tokens[at++]);
    const line = last.line + lineStep + Number(tokens[at++]);
    const patch = tokens[at];
    if (typeof patch === 'object') at++;
    if (claims.length > 0) timeStep = time - last.time;
    lineStep = line - last.line;
    last = {
      time,
      file,
      line,
      values: typeof patch === 'object' ? patched(last.values, patch) : last.values,
    };
    claims.push(last);
  }
  return claims;
}

function patchBetween(before: PartialValues, after: PartialValues): Patch | undefined {
  let patch: Patch | undefined;
  for (let column = 0; column < Math.max(before.length, after.length); column++) {
    const value = after[column];
    if (value === before[column]) continue;
    patch ??= {};
    patch[column] = value === undefined ? [] : value;
  }
  return patch;
}

function patched(before: PartialValues, patch: Patch): PartialValues {
  const values = [...before];
  for (const [column, value] of Object.entries(patch)) {
    values[Number(column)] = Array.isArray(value) ? undefined : value;
  }
  return values;
}
