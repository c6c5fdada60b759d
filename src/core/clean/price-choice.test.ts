import { describe } from 'vitest';
import { reads } from './testing/prices.ts';

describe('a saving, a charge or an instalment alone', () =>
  reads(`
    You save: $5 => nothing
    $5 off => nothing
    Sie sparen 10,00 € => nothing
    12x R$ 99,90 sem juros => nothing
    4 payments of $12.50 => nothing
    + $4.99 shipping => nothing
    500円引き => nothing
    Discount price: $19.99 => 19.99 USD
    20% discount $19.99 => 19.99 USD
    $19.99 + shipping => 19.99 USD
    Subscribe & Save $18.99 => 18.99 USD
    送料無料 1,980円 => 1980 JPY
    Xbox Series X $499.99 => 499.99 USD`));
