import type { Column } from '../recipe/columns.ts';
import { SHELF_PRICE } from '../recipe/followed.ts';
import type { Flaw } from '../recipe/reading.ts';
import { plainText, type Value } from '../values.ts';
import type { Claim } from './claim.ts';

export const CONFLICT = 'conflict';

/** The claim whose value replaced the loser's, among the sorted claims of one time. */
export function winnerOver(loser: Claim, claims: readonly Claim[], kept: readonly Value[]): Claim {
  const replaces = ({ values }: Claim) =>
    loser.values.some(
      (lost, column) => lost !== undefined && lost !== kept[column] && values[column] === kept[column],
    );
  return claims.findLast(replaces) ?? loser;
}

/** Describes how a record lost to another of the same item and time. A differing price matters most. */
export function conflictOf(
  key: string,
  loser: Claim,
  winner: readonly Value[],
  columns: readonly Column[],
): Flaw {
  const differing = columns.flatMap((column, index) => {
    const [lost, kept = null] = [loser.values[index], winner[index]];
    return lost === undefined || lost === kept ? [] : [{ column, lost, kept }];
  });
  const shown =
    differing.find(({ column }) => column.name === SHELF_PRICE) ??
    differing.find(({ column }) => column.followed) ??
    differing[0];
  if (!shown) throw new Error('A claim that agrees with the winner is no conflict.');
  const spell = (value: Value) =>
    value === null ? 'nothing' : plainText(value, shown.column.type).slice(0, 80);
  return {
    field: shown.column.name,
    reason: CONFLICT,
    text: `${key.slice(0, 120)}: ${spell(shown.lost)} here, but ${spell(shown.kept)} at the same time`,
  };
}
