/**
 * Claims as compact JSON. Each is three numbers: how the step in its time, file and line differs from the step
 * before. An object follows where its values differ from the previous claim's. A regular scrape makes claims
 * that differ in nothing, and a run of those is just its length, in a list.
 */
import type { Value } from '../values.ts';
import type { Claim, PartialValues } from './claim.ts';

/** JSON has no undefined, so an empty list stands for a column that the claim does not state. */
type Patch = Record<number, Value | []>;
export type ClaimTokens = (number | Patch | [runLength: number])[];

/** `base` stands in for the values before the first claim, and must be given again to decode. */
export function encodeClaims(claims: readonly Claim[], base: PartialValues = []): ClaimTokens {
  const tokens: ClaimTokens = [];
  const delta = new DeltaState(base);
  let run: [number] | undefined;
  for (const claim of claims) {
    const { last } = delta;
    const time = claim.time - last.time - delta.time;
    const file = claim.file - last.file - delta.file;
    const line = claim.line - last.line - delta.line;
    const patch = claim.values === last.values ? undefined : patchBetween(last.values, claim.values);
    if (time !== 0 || file !== 0 || line !== 0 || patch) {
      tokens.push(time, file, line);
      if (patch) tokens.push(patch);
      run = undefined;
    } else if (run) run[0]++;
    else {
      run = [1];
      tokens.push(run);
    }
    delta.moveTo(claim);
  }
  return tokens;
}

export function decodeClaims(tokens: ClaimTokens, base: PartialValues = []): Claim[] {
  const claims: Claim[] = [];
  const delta = new DeltaState(base);
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at++];
    if (Array.isArray(token)) {
      for (let left = token[0]; left > 0; left--) claims.push(delta.next(0, 0, 0));
      continue;
    }
    const [file, line, patch] = [tokens[at++], tokens[at++], tokens[at]];
    const isPatch = typeof patch === 'object' && !Array.isArray(patch);
    if (isPatch) at++;
    claims.push(delta.next(Number(token), Number(file), Number(line), isPatch ? patch : undefined));
  }
  return claims;
}

/** The last claim, and its difference from the claim before. */
class DeltaState {
  time = 0;
  file = 0;
  line = 0;
  last: Claim;
  #isFirst = true;

  constructor(values: PartialValues) {
    this.last = { time: 0, file: 0, line: 0, values };
  }

  next(time: number, file: number, line: number, patch?: Patch): Claim {
    const { last } = this;
    this.moveTo({
      time: last.time + this.time + time,
      file: last.file + this.file + file,
      line: last.line + this.line + line,
      values: patch ? patched(last.values, patch) : last.values,
    });
    return this.last;
  }

  moveTo(claim: Claim): void {
    if (!this.#isFirst) {
      this.time = claim.time - this.last.time;
      this.file = claim.file - this.last.file;
      this.line = claim.line - this.last.line;
    }
    this.#isFirst = false;
    this.last = claim;
  }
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
  for (const column in patch) {
    const value = patch[column];
    values[column] = Array.isArray(value) ? undefined : value;
  }
  return values;
}
