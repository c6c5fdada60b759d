export type Unit = 'kg' | 'l' | 'm' | 'm2' | 'piece';

/** A number as written is an integer count of ten-thousandths. This is 1. */
export const ONE = 10_000;
/** An amount is an integer count of 10^-18 of its unit, which holds a fraction of a fluid ounce exactly. */
const PLACES = 18;

export function amountOf(decimal: string): bigint {
  const [whole = '', fraction = ''] = decimal.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

export function decimalOf(amount: bigint): string {
  const digits = String(amount).padStart(PLACES + 1, '0');
  const point = digits.length - PLACES;
  let end = digits.length;
  while (end > point && digits[end - 1] === '0') end--;
  return end === point ? digits.slice(0, point) : `${digits.slice(0, point)}.${digits.slice(point, end)}`;
}

export interface Measure {
  name: MeasureName;
  unit: Unit;
  size: bigint;
  imperial: boolean;
}

/** Each measure's unit, its size in that unit, and its spellings. */
const METRIC = {
  mg: ['kg', '0.000001', 'mg'],
  g: [
    'kg',
    '0.001',
    `g, gr, grs, gs, gm, gms, grm, gne, gram, grams, gramm, gramme, grammes, gramo, gramos, grama, gramas, grammi,
    gramów, г, гр`,
  ],
  kg: [
    'kg',
    '1',
    `kg, kgs, kgr, k, kilo, kilos, kilogram, kilograms, kilogramm, kilogramme, kilogrammes, kilogramo, kilogramos,
    quilo, quilos, кг`,
  ],
  ml: [
    'l',
    '0.001',
    'ml, mℓ, mls, cc, millilitre, millilitres, milliliter, milliliters, mililitro, mililitros, мл',
  ],
  cl: ['l', '0.01', 'cl, cls, centilitre, centilitres, centiliter, centilitros'],
  dl: ['l', '0.1', 'dl'],
  l: [
    'l',
    '1',
    'l, ℓ, lt, lts, ltr, ltrs, litre, litres, liter, liters, litro, litros, litri, litr, litry, litra, litrów, л',
  ],
  mm: ['m', '0.001', 'mm'],
  cm: ['m', '0.01', 'cm, cms, centímetros'],
  m: ['m', '1', 'm, mt, mts, mtr, mtrs, metre, metres, meter, meters, metro, metros, metri, metrów'],
  m2: ['m2', '1', 'm², sqm, sq m, qm, mq, square metres, square meters, metros cuadrados'],
} as const;

const IMPERIAL = {
  oz: ['kg', '0.028349523125', 'oz, ozs, ounce, ounces, onzas'],
  lb: ['kg', '0.45359237', 'lb, lbs, pound, pounds'],
  floz: ['l', '0.0295735295625', 'fl oz, floz, fz, fl ounce, fl ounces, fluid oz, fluid ounce, fluid ounces'],
  pint: ['l', '0.56826125', 'pint, pints, pt, pts'],
  quart: ['l', '0.946352946', 'qt, qts, quart, quarts'],
  gallon: ['l', '3.785411784', 'gal, gallon, gallons'],
  inch: ['m', '0.0254', 'inch, inches'],
  foot: ['m', '0.3048', 'ft, foot, feet'],
  yard: ['m', '0.9144', 'yd, yds, yard, yards'],
  sqft: ['m2', '0.09290304', 'sq ft, sqft, sq feet, square feet, square foot'],
} as const;

export type MeasureName = keyof typeof METRIC | keyof typeof IMPERIAL;

export const MEASURES = Object.entries({ ...METRIC, ...IMPERIAL }).map(([name, [unit, size, spellings]]) => ({
  measure: { name: name as MeasureName, unit, size: amountOf(size), imperial: name in IMPERIAL },
  spellings,
}));
