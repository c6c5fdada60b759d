import { expect, test } from 'vitest';
import { stemOf } from './file-names.ts';

test.each([
  ['laptops-2024-05-01.jsonl.gz', 'laptops'],
  ['dumps/2024-05-01/laptops.csv', 'laptops'],
  ['20240501T060000Z_laptops.jl', 'laptops'],
  ['laptops (2).xlsx', 'laptops'],
  ['shop.com_page3.json', 'shop.com_page'],
  ['shop.com.jsonl', 'shop.com'],
  ['2024-05-01.jsonl', ''],
])('the stem of %s is "%s"', (name, stem) => {
  expect(stemOf(name)).toBe(stem);
});
