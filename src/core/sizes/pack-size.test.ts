import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { packSizeOf } from './pack-size.ts';
import { casesIn, sizeText } from './testing/cases.ts';

const RULES = {
  'one measure': `
    Full Cream Milk 2L = 2 l
    Agua mineral 1,5 L = 1.5 l
    Agua mineral 1'5 litros = 1.5 l
    Peanut Butter 12 oz = 0.3401942775 kg
    Yeast, .25 oz = 0.00708738078125 kg
    Olive Oil, 16.9-Fl. Oz. = 0.49979264960625 l
    Ground Beef 2 lbs = 0.90718474 kg
    Pork Loin 1 lb 4 oz = 0.5669904625 kg
    Semi Skimmed Milk 2 Pints = 1.1365225 l
    Vanilla Ice Cream 1 Pint = none
    Whole Milk, Half Gallon = 1.892705892 l
    Mehl 1.000 g = 1 kg
    Farine 1 000 g = 1 kg
    Washing Powder 1,250g = 1.25 kg
    Pollo 1.250 kg = 1.25 kg
    Azafrán 0,375 g = 0.000375 kg
    Azafrán molido 400 mg = 0.0004 kg
    Café 1/2 kg = 0.5 kg
    Potatoes 2½ kg = 2.5 kg
    Apples 1 1/2 lb = 0.680388555 kg
    Infant Formula Stage 1 800 g = 0.8 kg
    Infant Formula 1 - 800g = 0.8 kg
    Sun Lotion SPF 50+ 200ml = 0.2 l
    Sun Lotion SPF50+200ml = 0.2 l
    Omega 3-6-9 Oil 250ml = 0.25 l
    Chocolate Digestives300g = 0.3 kg
    Mleko 3,2% 1 l = 1 l
    Beef Mince 5% Fat 500G = 0.5 kg
    Caster Sugar 500 g = 0.5 kg
    Сок 0,5 л = 0.5 l
    Fresh Milk 500mℓ = 0.5 l
    Pepsi Max 2L = 2 l
    Oven Cleaner 500ml = 0.5 l
    Tinte 600 l'Oréal = none
    Passata gr 700 = 0.7 kg
    Windeln Gr. 4 = none
    Oven Roasted Turkey 16 oz = 0.45359237 kg
    Rice 0 g = none`,
  'a multiplier': `
    Cerveza 0,0% alcohol botella 6 x 25 cl = 1.5 l
    Cola 330ml x 6 = 1.98 l
    Cola 330mlx6 = 1.98 l
    Cola 330ml Cans x 24 = 7.92 l
    Lager 24 x 440ml cans = 10.56 l
    Lager 4 x 6 x 330 ml = 7.92 l
    Pils 20×0,5l = 10 l
    Jus 6*20cl = 1.2 l
    Salchichas p3x233g = 0.699 kg
    Pan de leche p9ux35g = 0.315 kg
    Yogurt 4 x 125 g (500 g) = 0.5 kg
    Yogur 500 g (4 x 125 g) = 0.5 kg
    Cat Food 85g Pouch x 12 = 1.02 kg
    Crisps 6 Pack 6x25g = 0.15 kg
    Baby Wipes 4 x 64 Wipes = 256 piece
    Arroz x 500 g = 0.5 kg
    Yogurt 4 x 125 g 2 Pack = none
    Zumo p-620cl = none
    Dog Food 4x100k = none
    99999x99999x99999x99999 pcs = none
    Toilettenpapier 8x150 Blatt = none`,
  'a count with a volume': `
    Lager 6 Pack 330ml = 1.98 l
    Cola Cans 375mL 24 Pack = 9 l
    Spring Water 600ml 24pk = 14.4 l
    Cerveza pack 6 latas 33 cl = 1.98 l
    Cerveza Reserva 1925 pack 6 33 cl = 1.98 l
    Zumo pack de 6 unidades de 20cl = 1.2 l
    Lait lot de 6 bouteilles de 1 L = 6 l
    Pils 6er Pack 0,33 l = 1.98 l
    Piwo 4-pak 500 ml = 2 l
    Soda, 12 fl oz, 12 Pack = 4.258588257 l
    Soda 12 fl oz (355 ml) 6 Pack = 2.13 l
    2 x Orange Juice 1L = 2 l
    Ice Cream Sticks 4 Pack 428ml = 0.428 l
    Probiotic Drink 7 Pack 455ml = none
    Leche pack 6 6 l = none
    Laundry Liquid 2x Concentrated 1L = 1 l
    Light Beer 12 Pack 12 oz Cans = none`,
  'a count with a weight': `
    80 Tea Bags 250g = 0.25 kg
    Rooibos Teabags 80s 200g = 0.2 kg
    Coffee Capsules 10 Pack 52g = 0.052 kg
    8 Pork Sausages 454g = 0.454 kg
    Free Range Eggs 12 Pack 700g = 0.7 kg
    Muesli Bars 185g 6 Pack = 0.185 kg
    Quesitos 16 unidades 250g = 0.25 kg
    Herbata 100 g (50 sztuk) = 0.1 kg
    Tofu pack de 2 unidades de 125g = 0.25 kg
    Crisps 6 Pack, 25g each = 0.15 kg
    Baked Beans 4 Pack 400g Tins = 1.6 kg
    Beans, 16 oz (Pack of 2) = 0.90718474 kg
    Pâtée 12 barquettes de 90 g = none
    Crisps 6 Pack 25g = none
    Nut Bars, 12 Bars 60g = none
    Yogur 4 unidades 125 g = none
    Soap 90 g 3 Pack = none`,
  'a count alone': `
    Pañuelos 40 unidades = 40 piece
    Sponges, pack of 6 = 6 piece
    Apples 4pk = 4 piece
    Teabags 100s = 100 piece
    Large Eggs 18's = 18 piece
    Eggs 18 Pack = 18 piece
    6 Large Free Range Eggs = 6 piece
    Eggs X12 = 12 piece
    Huevos L 1/2 docena = 6 piece
    Eggs, Dozen = 12 piece
    Eier 10 L = none
    Toilet Paper 2 Ply 9 Rolls = 9 piece
    2 Ply Toilet Rolls = none
    Toilet Tissue 350 Sheets 9s = 9 piece
    Paper Towels, 6 Double Rolls = 6 piece
    Coffee Filters 200 ct = 200 piece
    Schwämme 3er Pack = 3 piece
    Eier 10 Stück = 10 piece
    Éponges lot de 6 = 6 piece
    Éponges x3 = 3 piece
    Ovos c/ 20 = 20 piece
    Jaja 10 szt. = 10 piece
    Kitchen Towel Twin Pack = 2 piece
    Cotton Buds 1,000 Count = 1000 piece
    Toallitas pack de 6 unidades de 64 toallitas = 384 piece
    Maquinilla 3 hojas 4 unidades = 4 piece
    Dishwasher All in 1 Tablets = none
    Omega 3 Capsules = none
    Laundry 3-In-1 Capsules 16 Pack = 16 piece
    Gambas 40/60 piezas = none
    Chocolate 2 unidades pack 3 = none
    Jigsaw 1000 Pieces = none`,
  'a bonus': `
    Cacao 400 g + 100 g gratis = 0.5 kg
    Limpiador 400+100 ml = 0.5 l
    Atún 3+1 x 52 g = 0.208 kg
    Pilas 4+4 uds = 8 piece
    Batteries 4+2 Free = 6 piece
    Toilet Paper 9 Rolls + 3 Free = 12 piece
    Papel leve 12 pague 11 rolos = 12 piece
    Galletas 168 g + 17% gratis = none
    Shampoo 250ml + Conditioner 250ml = none`,
  'two measures': `
    Pasta 16 oz (454 g) = 0.454 kg
    Milk 2.272L, 4 Pints = 2.272 l
    Chickpeas 400g (240g drained) = 0.24 kg
    Rice 500 g (3,98 €/kg) = 0.5 kg
    Reis 500 g (1 kg = 3,98 €) = 0.5 kg
    Cheese 200g £1.20/100g = 0.2 kg
    Squash 1L Makes 5 Litres = 1 l
    Pienso perros 1-10 kg 800 g = 0.8 kg
    Rice 500g/1kg = none
    Ice Cream 900 ml 500 g = none
    Chicken 400-500 g = none
    Chicken 1.2kg - 1.6kg = none`,
  'a length or an area': `
    Papel aluminio 30 m = 30 m
    Cling Film 30cm x 50m = 50 m
    Foil 2 x 10 m = 20 m
    Aluminum Foil 75 sq ft = 6.967728 m2
    Laminat 2,22 m² = 2.22 m2
    Tiles 1.44m2 = 1.44 m2
    3M Masking Tape 24mm x 50m = 50 m
    3M Tape = none
    Tray 20 x 30 cm = none
    Tarpaulin 2 x 3 m = none
    Frying Pan 28 cm = none
    Soother 6-18m = none`,
  'a measure of something else': `
    Pañales 9-14 kg 44 unidades = 44 piece
    Nappies Size 6 15kg+ 30 Pack = 30 piece
    Nappies Size 4 Pack = none
    Couches 9-14 kg x 44 = 44 piece
    Bolsas de basura 30 l 20 unidades = 20 piece
    Müllbeutel 20 x 35 l = 20 piece
    Tall Kitchen Trash Bags 13 Gallon 80 ct = 80 piece
    Paracetamol 500 mg 20 comprimidos = 20 piece
    Paracetamol 1 g 10 comprimidos = 10 piece
    Yogurt 20g Protein 200g = 0.2 kg
    Shake with 25g of Protein 330ml = 0.33 l
    Bar 20g Protein = none
    Copy Paper 80 g/m² 500 Sheets = 500 piece
    Laundry Liquid 38 Washes 1.33L = 1.33 l
    Detergente 40 lavados = none
    Kettle 1.7L 2200W = none
    Steamer 9L 900W = none
    Washing Machine 8kg = none
    Cerveza 0,0% alcohol = none
    Pan 44% masa madre = none
    Moto G54 5G = none
    Smartphone 5g 128GB = none
    Smart TV 55 4K = none
    LED Bulb 9W E27 2 Pack = 2 piece
    T-Shirt Size 12 L = none
    Jeans 32W 34L = none
    Serum Laser X3 = none
    Chablis 1er Cru 2019 = none`,
  'a size cell': `
    500g = 0.5 kg
    6x330ml = 1.98 l
    1 kg = 1 kg
    1 500 g = 1.5 kg
    30m = 30 m
    each = 1 piece
    per kg = 1 kg
    kg = 1 kg
    per 100g = 0.1 kg
    Bananas Per Kg = 1 kg
    Lamb Chops p/kg = 1 kg
    Banana Prata Kg = 1 kg
    Chicken 16 Piece Per kg = 1 kg
    Avocado Each = 1 piece
    Whole Chicken Per kg (1.4kg) = none
    £2.50/kg = none
    L = none
    12 = none`,
};

describe.each(Object.entries(RULES))('%s', (_, table) => {
  test.each(casesIn(table))('%s is %s', (name, size) => {
    expect(sizeText(packSizeOf(name))).toBe(size);
  });
});

test('a description has no size', () => {
  expect(packSizeOf(`${'Lovely. '.repeat(40)}500 g`)).toBeUndefined();
});

test('any text gives nothing, or a plain decimal above zero', () => {
  const parts =
    '0 1 6 12 330 99999 1.000 ,5 1/2 ½ x + - / ( g kg ml oz m m2 pack de cans dozen per s %'.split(' ');
  const names = fc.array(fc.constantFrom(...parts, ' ', ' ', ' ', 'constructor'), {
    maxLength: 30,
    size: 'max',
  });
  fc.assert(
    fc.property(names, (name) => {
      expect(packSizeOf(name.join(''))?.amount ?? '1').toMatch(/^(0\.\d*[1-9]|[1-9]\d*(\.\d*[1-9])?)$/);
    }),
    { numRuns: 3000 },
  );
});
