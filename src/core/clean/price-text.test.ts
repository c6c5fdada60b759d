import { describe } from 'vitest';
import { reads } from './testing/prices.ts';

describe('local habits and text that ran together', () =>
  reads(`
    C $45.00 => 45.00 CAD
    19,99 $ CA => 19.99 CAD
    –,99 € => 0.99 EUR
    49:90 SEK => 49.90 SEK
    1.29999 Lei => 1299.99 RON
    1299 reais com 90 centavos => 1299.90 BRL
    UF 3.500 => 3500 CLF
    Rp 1,2 M => 1200000000 IDR
    3억 5,000 => 350000000
    350 złdo negocjacji => 350 PLN
    Sale priceRs. 1,299.00 => 1299.00 INR
    Rp30.000 Harga aslinya adalah: Rp30.000.Rp25.000Harga saat ini adalah: Rp25.000. => 25000 IDR`));
