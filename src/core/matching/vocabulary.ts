import { foldCase } from '../clean/words.ts';
import { MEASURES } from '../sizes/units.ts';
import { ROLES } from '../sizes/vocabulary.ts';

const wordsOf = (list: string) =>
  foldCase(list)
    .trim()
    .split(/[,\s]+/);
const singleWordsOf = (list: string) =>
  foldCase(list)
    .split(/,\s+/)
    .filter((term) => !term.includes(' '));

/** Maps each spelling to the first of its group. Commas part the groups. */
function groupsOf(list: string): Map<string, string> {
  const groups = list.split(',').map(wordsOf);
  return new Map(groups.flatMap((group) => group.map((word) => [word, group[0] ?? word])));
}

export const COLOURS = groupsOf(`black blk bk negro negra noir schwarz nero preto zwart 블랙,
  white wht whi blanco blanca blanc weiß weiss bianco branco wit 화이트, silver slv plata silber argent, grey gray gris grau grigio,
  red rojo roja tinto rouge rot rosso vermelho rood 레드, blue blu azul bleu blau blauw, green grn verde vert grün groen,
  yellow ylw amarillo amarilla jaune gelb giallo, pink pnk rosa rosado rosé 로제, purple violet morado violeta lila,
  brown marrón braun, gold dorado, beige, cyan, magenta, bisque`);

export const FLAVOURS =
  groupsOf(`strawberry strawberries fresa fresas fraise erdbeer erdbeere fragola morango aardbei,
  lemon limón citron zitrone limone limão citroen, orange naranja arancia laranja sinaasappel, lime lima,
  vanilla vainilla vanille vaniglia baunilha, chocolate choco chocolat schokolade schoko cioccolato cacao cocoa,
  peach melocotón pfirsich pesca pêssego, pineapple piña ananas, banana plátano banane, coconut coco kokos cocco, mango,
  raspberry frambuesa frambuesas framboise himbeer himbeere lampone, blueberry arándano arándanos myrtille,
  cherry cereza cerezas cerise kirsche, apple manzana pomme apfel mela, pear pera, apricot albaricoque abricot, plum ciruela,
  watermelon sandía pastèque wassermelone,
  mint menta menthe minze, caramel caramelo karamell, honey miel honig, hazelnut avellana avellanas noisette haselnuss,
  almond almendra almendras amande mandel, oat avena hafer, soy soya soja, chicken pollo poulet huhn frango,
  beef ternera buey vacuno boeuf rind, turkey pavo dinde pute, pork cerdo porc, lamb cordero, salmon saumon lachs,
  tuna atún thon thunfisch, ham jamón jambon schinken, cheese queso quesos fromage käse, onion cebolla, garlic ajo,
  vinegar vinagre, barbecue bbq barbacoa, lavender lavanda, sunflower girasol, olive oliva`);

/** Words that make another product of the one whose name lacks them. */
export const EDITIONS =
  groupsOf(`upgrade upg upgr, upsell, academic education educational edu student, refurbished refurb renewed,
  pro professional prof, plus, max, mini, ultra, deluxe dlx, premium, xl, xxl 2xl, light lite ligera ligero diet, zero,
  organic bio eco ecológico ecológica, decaf decaffeinated descafeinado, wholemeal wholegrain integral integrales vollkorn,
  skimmed skim desnatada desnatado, semi semidesnatada semidesnatado, kids junior infantil, reserva reserve riserva, crianza,
  laktosefrei, zuckerfrei, glutenfrei, alkoholfrei`);

/** Words that make another model of the one that they follow. */
export const TIERS = new Set(wordsOf('pro plus max mini ultra lite xl air se fe ti xt super slim oled'));

export const CLOTHING_SIZES = groupsOf(
  'xxs 2xs, xs, s small, m medium, l large, xl, xxl 2xl, xxxl 3xl, xxxxl 4xl',
);

/** The word after one of these is what the product lacks. */
export const WITHOUT = new Set(wordsOf('without sin sans ohne senza sem zonder bez без'));

/** These are lacked too in "sugar free", "no sugar" and "s/azúcar". */
export const AVOIDED = new Set(
  wordsOf('lactose lactosa sugar azúcar gluten alcohol caffeine cafeína fat dairy'),
);

/** A model after one of these is what the product fits. */
export const FITS = new Set(wordsOf('for fits compatible replaces para pour für voor dla для'));

export const FILLERS = new Set(
  wordsOf(
    'x the of and with w in by for de del la el los las y con en al para du le et avec und mit di da do com',
  ),
);

/** Words for the wrapping, which one shop states and another does not. */
export const PACKAGING = new Set(
  [ROLES.container, ROLES.oneContainer, ROLES.box, ROLES.pack].flatMap(singleWordsOf),
);

/** The units of pack sizes, by each spelling. */
export const PACK_UNITS = new Map([
  ...MEASURES.flatMap(({ measure, spellings }) =>
    singleWordsOf(spellings).map((word): [string, string] => [word, measure.name]),
  ),
  ...[ROLES.piece, ROLES.pack].flatMap(singleWordsOf).map((word): [string, string] => [word, 'piece']),
]);

/** Other units, in which two products may differ. */
export const OTHER_UNITS =
  groupsOf(`gb gig, tb, mb, mp megapixel megapixels, ghz, mhz, hz, w watt watts, v volt volts, mah, rpm,
  dpi, ppm, cu, ms, x, %, user users usr, port ports, year years yr años, sheet sheets, channel, lavados dosis washes`);
