import { simplified } from './text.ts';

/** Longer than any price, with and without its markup. */
const MAX_CELL_LENGTH = 4000;
const MAX_TEXT_LENGTH = 500;

/** A short list: `larder.parseMoney` is synchronous, so this loads with the page, and a full table would add 18 kB. */
const ENTITIES: Record<string, string> = {
  amp: '&',
  euro: '€',
  pound: '£',
  yen: '¥',
  cent: '¢',
  dollar: '$',
  ndash: '–',
  mdash: '—',
  minus: '-',
  comma: ',',
  period: '.',
  apos: "'",
  rsquo: "'",
};

const STRUCK = /<(del|s|strike)\b[^<>]*>(.*?)<\/\1>/gis;
const RAISED_CENTS = /(?<=\d)[.,]?\s?(?:<\/\w+>\s?){0,3}<sup\b[^<>]*>\s*[.,]?(\d\d)\s*<\/sup>/gi;
const TAGS = /([.,]?)(?:<\/?[a-z!][^<>]*>)+([.,]?)/gi;

/** A whole amount, with no cents of its own, that starts a price. */
const WHOLE = String.raw`(?<![\d.,·'])(\d{1,3}(?:[ .,']\d{3})+|\d+)`;
const NO_MORE = String.raw`(?![\d%]|[.,]\d| \d{3}| ?%)`;

/** Ways to print cents apart from their units, and local shorthands, each with its plain spelling. */
const RESPELLINGS: [RegExp, string][] = [
  // 119. 95 and 130, 38 zł, but not the list "$10, 20 left"
  [
    new RegExp(`${WHOLE}(?: ?\\. ?| , ?| ?, (?!\\d\\d \\p{L}{4}))(?<=[ ].?)(\\d\\d)${NO_MORE}`, 'gu'),
    '$1·$2',
  ],
  // 119€99, but not the two prices "€10 €20" or "10 € 20 €"
  [
    new RegExp(
      `(?<!\\p{Sc} ?)${WHOLE}(?: ?(€) ?|([$£]))[.,]?(\\d\\d)${NO_MORE}(?! ?\\p{Sc}| \\p{L}{4})`,
      'gu',
    ),
    '$1·$4 $2$3',
  ],
  // 12 руб. 50 коп.
  [
    new RegExp(
      `${WHOLE} ?(\\p{L}{1,7})\\.? (?:and |co[mn] )?(\\d\\d) ?(?:коп|к\\.|gr\\b|cent(?:avo)?s?\\b)`,
      'giu',
    ),
    '$1·$3 $2 ',
  ],
  // Vietnam's 1tr25, which is 1.25 million
  [/(\d)tr(\d{1,3})\b/g, '$1·$2tr'],
  // Indonesia's M is a billion, and Korea's 3억 5,000 leaves out the 만
  [/(Rp\.? ?\d{1,3}(?:[.,]\d{1,3})?) M\b/g, '$1 miliar'],
  [/억 ?(?:\d,)?\d{1,4}$/g, '$&만'],
  // Sweden's 49:90 kr, Germany's –,99 € and Romania's 1.29999 Lei, whose cents were raised
  [/(?<![\d:])(\d{1,6}):(\d\d)(?= ?(?:kr|SEK|\/))/g, '$1·$2'],
  [/^(?:-{1,2},|[–—][.,])(?=\d\d(?!\d))/g, '0·'],
  [/(\d\.\d{3})(\d\d)(?= ?lei)/gi, '$1·$2'],
  // $12 99, as the text of two elements comes out
  [new RegExp(`(?<=^|^\\D*\\p{Sc} ?)${WHOLE} (\\d\\d)(?= ?(?:$|\\p{Sc}|zł|Kč|kr|lei|лв|/))`, 'gu'), '$1·$2'],
];

/** A price cell as one line of plain text, in which each amount is one unbroken numeral. Empty for prose. */
export function priceText(cell: string): string {
  if (cell.length > MAX_CELL_LENGTH) return '';
  const marked = withoutMarkup(cell)
    .replace(/(?<=\d)[.,]?([⁰¹²³⁴-⁹]{2})/g, '·$1')
    .replace(/[’‘´`ʼ٬]/g, "'")
    .replaceAll('٫', '·');
  const text = simplified(marked)
    .replace(/[−‐‑]/g, '-')
    .replace(/\b(US|AU|CA|C|CDN|NZ|HK|SG|NT|MX|R) \$/g, '$1$$')
    .replace(/(?<=\d ?)\$ (?=(?:CA|US)\b)/g, '$$')
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})|(?<=zł)(?=[^o\P{L}])/gu, ' ')
    .replace(/(?<=\d)،(?=\d)/g, ',')
    .replace(/(?<=(?<![\d.,])\d{1,3}) ?([.,]) ?(?=\d{3}(?!\d| ?\p{L}{4}))/gu, '$1');
  if (text.length > MAX_TEXT_LENGTH) return '';

  return RESPELLINGS.reduce((joined, [pattern, spelling]) => joined.replace(pattern, spelling), text);
}

function withoutMarkup(cell: string): string {
  return cell
    .replace(/&(#x[\da-f]{1,5}|#\d{1,6}|[a-z]{2,8});/gi, (_, name: string) => characterOf(name.toLowerCase()))
    .replace(STRUCK, (_, _tag, inner: string) => ` was ${inner} ; `)
    .replace(RAISED_CENTS, '·$1 ')
    .replace(TAGS, (_, before: string, after: string) => before + after || ' ');
}

function characterOf(entity: string): string {
  if (entity.startsWith('#')) return String.fromCodePoint(Number(entity.replace('#', '0')));
  return (Object.hasOwn(ENTITIES, entity) && ENTITIES[entity]) || ' ';
}
