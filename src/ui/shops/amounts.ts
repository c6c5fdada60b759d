import { withUnit } from '../../core/recipe/followed.ts';
import type { Row } from '../../core/sql/results.ts';

export const withUnitOf = ({ unit }: Row, amount: string) => withUnit(amount, unit ? String(unit) : null);
