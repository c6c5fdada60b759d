import type { ItemPair } from '../decisions.ts';
import type { MatchItem } from '../matcher.ts';

export interface LabelledSet {
  items: MatchItem[];
  pairs: ItemPair[];
}

/** The names of a kind of product, its usual price, what its variants differ in, and words that may describe it. */
const KINDS = [
  [
    'usb flash drive/thumb drive/usb 2.0 drive',
    20,
    '2 gb/4 gb/8 gb/16 gb/32 gb',
    'capless retractable secure swivel metal',
  ],
  [
    'memory card/sdhc card/flash memory card',
    25,
    '4 gb/8 gb/16 gb/32 gb',
    'secure digital high speed class4 video',
  ],
  [
    'external hard drive/portable hard drive/hdd',
    90,
    '320 gb/500 gb/750 gb/1 tb',
    'usb3.0 5400rpm backup slim sata',
  ],
  ['digital camera/camera', 180, 'colour', '12.1mp 14mp optical zoom 5x lcd wide angle stabilized 720p'],
  [
    'lcd monitor/widescreen monitor/display',
    200,
    '19 inch/22 inch/24 inch',
    'led 1080p dvi vga speakers 5ms tilt',
  ],
  [
    'laser printer/printer/multifunction printer',
    300,
    '',
    'wireless duplex network mono 1200dpi ethernet fax',
  ],
  [
    'toner cartridge/toner/print cartridge',
    70,
    'black/cyan/magenta/yellow',
    'high yield page laser genuine standard',
  ],
  [
    'wireless mouse/cordless mouse/mouse',
    25,
    'colour',
    'optical laser nano receiver 2.4ghz ergonomic notebook',
  ],
  [
    'patch cable/network cable/cable',
    9,
    '3 ft/7 ft/14 ft/25 ft/50 ft',
    'cat5e cat6 rj45 snagless molded utp male',
  ],
  ['headphones/earphones/stereo headphones', 35, 'colour', 'noise isolating bass in-ear mic folding 3.5mm'],
  ['laptop sleeve/notebook case/laptop bag', 30, 'colour', 'neoprene padded 15.6 nylon zip pocket slim'],
  [
    'projection screen/projector screen',
    600,
    '84 inch/100 inch/120 inch',
    'electric manual matte wall ceiling hdtv format',
  ],
  [
    'address labels/mailing labels/labels',
    18,
    '100 pack/250 pack/750 pack',
    'inkjet laser permanent adhesive easy peel',
  ],
  ['router/wireless router', 70, '', 'gigabit dual band 802.11n 4-port firewall broadband'],
  ['wall mount/tv mount/mounting bracket', 80, '', 'tilting flat panel universal articulating low profile'],
  ['shredder/paper shredder', 120, '', 'cross-cut strip-cut jam proof heavy duty quiet'],
] as const;
const COLOURS = ['black', 'white', 'silver', 'red', 'blue', 'pink', 'purple'];
const ACCESSORIES = [
  'replacement battery',
  'ac adapter',
  'carrying case',
  'screen protector',
  'usb cable',
  'dust cover',
];
const PADDING = [
  'new',
  'retail packaging',
  'with warranty',
  'for pc and mac',
  'series',
  'frustration-free',
  'oem',
];
const JUNK = ['n/a', 'none', '1', 'does not apply', 'generic', '0000', 'black'];

export function seededRandom(seed: number) {
  let state = seed * 7919 + 1;
  const share = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const below = (limit: number) => Math.floor(share() * limit);
  const pick = <T>(choices: ArrayLike<T>) => choices[below(choices.length)] as T;
  const run = (length: number, next: () => string) => Array.from({ length }, next).join('');
  return {
    below,
    pick,
    chance: (odds: number) => share() < odds,
    /** A factor around 1, whose logarithm has about this deviation. */
    factor: (spread: number) => Math.exp((share() + share() + share() - 1.5) * 2 * spread),
    letters: (length: number) => run(length, () => pick('abcdefghjklmnprstuvwxz')),
    digits: (length: number) => run(length, () => pick('0123456789')),
    word: () => run(2 + below(2), () => pick('bcdfgklmnprstvz') + pick('aeiou')) + pick('nrxslt'),
  };
}
type Random = ReturnType<typeof seededRandom>;

interface Product {
  brand: string;
  series: string;
  nouns: string[];
  features: string[];
  variant: string;
  /** What the box says. Variants may share it. */
  model: string;
  mpn: string;
  price: number;
}

/** Products of one brand and series, which differ in a model number and in colour or capacity, and their accessories. */
function familyOf(random: Random, brands: string[]): Product[] {
  const { below, pick, chance, factor, letters, digits, word } = random;
  const [nouns, usualPrice, varies, words] = pick(KINDS);
  const brand = brands[below(below(brands.length) + 1)] ?? '';
  const series = chance(0.6) ? word() : '';
  const features = [...words.split(' '), word(), word()].filter(() => chance(0.5));
  const [prefix, suffix] = [pick(['', letters(1), letters(2), `${letters(3)}-`]), pick(['', '', letters(1)])];
  const hasPartNumbers = chance(0.35);
  const partStem = pick([digits(3), `${digits(3)}-00${digits(1)}`, letters(2) + digits(2)]);
  const basePrice = usualPrice * factor(0.5);
  const step = pick([1, 5, 10, 100]);
  let number = prefix ? 100 + below(4000) : 10_000 + below(80_000);
  const products: Product[] = [];
  for (let models = 1 + below(5); models > 0; models--) {
    number += step * (1 + below(3));
    const model = prefix + number + suffix;
    const own = [...features.filter(() => chance(0.9)), ...(chance(0.4) ? [pick(words.split(' '))] : [])];
    const variants = (varies === 'colour' ? COLOURS : varies.split('/')).filter(() => chance(0.5));
    const price = basePrice * factor(0.2);
    (variants.length > 0 ? variants : ['']).forEach((variant, at) => {
      const mark = /^\d+/.exec(variant)?.[0] ?? variant.slice(0, 1) + variant.slice(-1);
      const mpn = hasPartNumbers ? partStem + digits(3) : [model, mark].filter(Boolean).join('-');
      const scaled = /^\d/.test(variant) ? price * 1.35 ** at : price;
      const shown = hasPartNumbers || chance(0.3) ? model : mpn;
      products.push({
        brand,
        series,
        nouns: nouns.split('/'),
        features: own,
        variant,
        model: shown,
        mpn,
        price: scaled,
      });
    });
    if (!chance(0.35)) continue;
    const mpn = letters(2) + digits(4);
    const fits = `${pick(ACCESSORIES)} ${pick(['for', 'for', 'compatible with', 'fits', '-'])} ${brand} ${series} ${model}`;
    products.push({
      brand: chance(0.25) ? brand : pick(brands),
      series: '',
      nouns: [`${fits} ${nouns.split('/')[0]}`, fits],
      features: [],
      variant: '',
      model: '',
      mpn,
      price: 15 * factor(0.5),
    });
  }
  return products;
}

/** How a shop lists a product. The large one is a marketplace, whose sellers are careless. */
function listingOf(product: Product, id: string, isLarge: boolean, random: Random): MatchItem {
  const { pick, chance, factor, letters, digits } = random;
  const respelt = (code: string) =>
    chance(0.7)
      ? code
      : pick([code.replaceAll('-', ''), code.replaceAll('-', ' '), code.replace(/(?<=[a-z])(?=\d)/, '-')]);
  const variant = chance(0.9) ? product.variant.replace(' ', pick([' ', '', '-'])) : '';
  const words = [
    chance(0.9) ? product.brand : '',
    chance(0.85) ? product.series : '',
    chance(0.55) ? respelt(product.model) : '',
    /^\d/.test(variant) ? variant : '',
    ...product.features.filter(() => chance(isLarge ? 0.7 : 0.55)),
    pick(product.nouns),
    /^\d/.test(variant) ? '' : variant,
    chance(isLarge ? 0.3 : 0.05) ? pick(PADDING) : '',
    chance(isLarge ? 0.25 : 0.05) ? respelt(product.mpn) : '',
  ];
  const item: MatchItem = { id, source: isLarge ? 'large' : 'small', name: words.filter(Boolean).join(' ') };
  if (chance(0.95))
    item.brand = chance(0.93) ? product.brand : pick([`${product.brand} inc.`, random.word()]);
  if (chance(0.88)) item.price = Math.round(product.price * factor(chance(0.85) ? 0.13 : 0.5) * 100) / 100;
  if (chance(isLarge ? 0.28 : 0.04)) return item;
  if (chance(isLarge ? 0.1 : 0.04))
    item.mpn = pick([pick(JUNK), digits(7), letters(3) + digits(5), product.model]);
  else if (chance(0.1))
    item.mpn = pick([product.brand.slice(0, 3) + product.mpn, product.mpn + pick(['#aba', '-us', 'r'])]);
  else item.mpn = respelt(product.mpn);
  return item;
}

/** Two shops of electronics and office goods. `shared` is the share of the small one's items that the large one has. */
export function catalogue(seed: number, small: number, large: number, shared = 0.35): LabelledSet {
  const random = seededRandom(seed);
  const brands = Array.from({ length: 300 }, random.word);
  const set: LabelledSet = { items: [], pairs: [] };
  const total = large + small * (1 - shared);
  // The small shop stocks few families, and then much of each.
  const stocked = Math.max(0.4, small / total);
  for (let made = 0; made < total; ) {
    const isStocked = random.chance(small / total / stocked);
    for (const product of familyOf(random, brands)) {
      const pair: ItemPair = [`l${made}`, `s${made++}`];
      const inSmall = isStocked && random.chance(stocked);
      const inLarge = !inSmall || random.chance(shared);
      if (inLarge) set.items.push(listingOf(product, pair[0], true, random));
      if (inSmall) set.items.push(listingOf(product, pair[1], false, random));
      if (inLarge && inSmall) set.pairs.push(pair);
    }
  }
  return set;
}
