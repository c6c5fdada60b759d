import { isSurelyMonth } from '../clean/month-names.ts';
import { foldCase, wholeWords } from '../clean/words.ts';
import { withAmountsMarked } from './amounts.ts';
import { KEYWORDS, OBSTACLES } from './deal-words.ts';
import type { Amount } from './offer.ts';

const MEASURE = String.raw`(?:kgs?|kilos?|gr?|grams?|mg|ml|cl|l|lt|ltr|lit(?:re|er|ro)s?|(?:fl\.? ?)?oz|lbs?|pints?|[cm]?m|m2)(?![\p{L}\d'])`;
const SIZE = new RegExp(
  String.raw`(?<![\d.,]|\p{Sc})(?:\d+(?:[.,]\d+)?[-/]){0,4}\d+(?:[.,]\d+)?(?:[ -]?${MEASURE}|(?:'?s|[ -]?(?:pack|pk)| ?ct)\b)|\b(?:pack|case|box|lot|caja) (?:of|de) \d{1,3}\b`,
  'giu',
);
const PER_MEASURE = new RegExp(
  String.raw`\$\d+ +(?:(?:p?/|(?:per|p|pro|je|par|por|el|le|o|a)\b) *)?(?:(?:~ *)(?<=(?:/|per|pro|je|par|por) *~ *)|${MEASURE})|(?:(?:per|pro|je|le|el) ${MEASURE}|~ *=) *\$\d+`,
  'gu',
);

const DAY_AND_MONTH = String.raw`(?:[0-2]?\d|3[01])(?:[/-](?:[0-2]?\d|3[01])|\.(?:0?[1-9]|1[0-2])\.?)(?![\d%]| ?\p{Sc})`;
const UNTIL =
  "(?:valid|until|till|thru|through|ends?|expires?|exp|hasta|del|bis|vom|g[uü]ltig|du|jusqu'au|t/m|tot|geldig|at[eé]|v[aá]lid[oa])";
/** Dates, times and limits, whose numbers are no part of the deal. */
const NOTES = new RegExp(
  [
    String.raw`(?:\b(?:from|ab|desde|vanaf) )?(?<![\d.,])(?:\d\d?([./-])\d\d?\1(?:\d\d){1,2}|\d{4}-\d\d-\d\d)(?!\d)`,
    String.raw`(?:\b(?:from|ab|de|van) ${DAY_AND_MONTH} (?:${UNTIL}|to|a|-)|\b${UNTIL}(?: \p{L}{1,10}\.?)?:?) ${DAY_AND_MONTH}(?![./-]\d)(?: ?(?:-|–|to|al?|au) ?${DAY_AND_MONTH}(?![./-]\d))?`,
    String.raw`\b\d\d?/\d\d? ?[-–] ?\d\d?/\d\d?(?![\d/])`,
    String.raw`\b\d\d?:\d\d\b|\b\d\d? ?[ap]m\b|\b(?:18|21)\+`,
    String.raw`\b(?:max\p{L}{0,5}|m[aá]x\p{L}{0,4}|l[ií]mit\p{L}{0,4})[.:]?(?: (?:of|to|de|a|à))? \d{1,3}(?![\d%]|[.,]\d| ?\p{Sc})(?: \p{L}{1,10}\.?(?= (?:per|por|pro|par) ))?(?: (?:per|por|pro|par) \p{L}{1,15})?`,
    String.raw`\b\d\d? (?:per|por|pro|par) (?:customer|household|person|cliente?|kunde|klant|foyer)`,
  ].join('|'),
  'giu',
);
const DAY = String.raw`(?<![$\d])\d\d?(?:st|nd|rd|th|er|\.)?`;
const DAY_THEN_MONTH = new RegExp(
  String.raw`(?:\b(?:from|ab|desde|vanaf) )?${DAY}(?: ?(?:-|to|al?|au|bis|t/m) ?${DAY})? (?:de |of )?(\p{L}{3,10})(?:\.? (?:de )?20\d\d)?`,
  'gu',
);
const MONTH_THEN_DAY = new RegExp(
  String.raw`\b(\p{L}{3,10})\.? (?:20\d\d\b|${DAY}(?![\d%]| (?:for|x))(?:,? 20\d\d)?)`,
  'gu',
);

const phrases = [
  ...Object.entries(KEYWORDS),
  ...Object.entries(OBSTACLES).map(([reason, words]) => [`!${reason}`, words] as const),
].flatMap(([keyword, words]) =>
  foldCase(words)
    .split(/,\s*/)
    .map((phrase) => [phrase, keyword] as const),
);
const keywordOfPhrase = new Map(phrases);
const stems = phrases.filter(([phrase]) => phrase.endsWith('*'));
const PHRASE = new RegExp(wholeWords([...keywordOfPhrase.keys()]), 'gu');

const keywordOf = (phrase: string) =>
  keywordOfPhrase.get(phrase) ?? stems.find(([stem]) => phrase.startsWith(stem.slice(0, -1)))?.[1];

/** Spellings that a list of phrases cannot give. They apply to folded text with its amounts marked. */
const RESPELLINGS: [RegExp, string][] = [
  [/\bt\/m\b/g, 'until'],
  [PER_MEASURE, ' MEASURED '],
  [new RegExp(String.raw`(?:\b(?:per|pro|por|par) |/ ?)(?: *~|${MEASURE})`, 'gu'), ' PERMEASURE '],
  [/\ball \d+ for\b/g, 'all for'],
  [/\b(?:one|two|three|four) \((\d)\)/g, '$1'],
  [/\bb([1-9])g([1-9])\b(?= *\d+ ?%)/g, 'buy $1 get $2'],
  [/\bb([1-9])g([1-9])(?:f| free)?\b/g, 'buy $1 get $2 free'],
  [/\b(?:de|van|from) +(\$\d+) +(?:por|voor|naar|to|a)\b/g, ' was $1 now '],
  [/\b(?:a|one) third off\b/g, '1/3 off'],
  [/\bsave a third\b/g, 'save 1/3'],
  [/\bun (?=\d+ ?%)/g, ''],
  [/\b(?:un|ein|einen) (?=achete|offert|gratuit|gratis)/g, '1 '],
  [/(?<=\d) ?(?:un|und)\b\.?(?! \d)/g, ' units '],
  [
    /(?<![$\d])([2-9])(?:\.?(?:nd|rd|th|[ei]?eme|de|d[ao]|r[ao]|e|[ao°])\.?(?!\p{L})|\.(?= (?:artikel|stuck|packung|produkt|gratis|zum)))/gu,
    ' $1TH ',
  ],
  [/(\d) ?(?:%|(?:percent|prozent|procent|por ciento)\b)/g, '$1% '],
  [/(\d),(?=\d+%)/g, '$1.'],
  [/(?<![\d%] ?)[-–−] ?(?=[\d.]+%)|(?<= )[-–−](?=[\d.]+%)/g, ' minus '],
  [/(?<=\d|~) *[x×*] *(?=[\d$~])/g, ' X '],
  [/(?<=\$\d+) +\/ ?(?:ea|each|ud|unidad|units|un|stuck|stk|st|stuk)\b/g, ' each '],
  [/\$\d+ +(?:\/|(?:per|pro|par) )(?!item|unit|pack|bottle|stuc?k)\p{L}+/gu, ' MEASURED '],
];
const TOKEN = /!?[A-Z]*\p{L}+|\$\d+|\dTH|1\/[2-5](?= +OFF)|(?<=SAVE +)1\/[2-5](?!\d)|\d+(?:[.,]\d+)*%?|\S/gu;

/**
 * A deal's text as tokens that are the same in every language: "Leve 3 por R$ 10,00" is `BUY 3 FOR $0`.
 * Keywords are in capitals, other words in lower case, `~` is a pack size, and `!` starts an obstacle.
 * `MEASURED` is an amount per weight or volume, and `PERMEASURE` is "per kg" with no amount before it.
 * A comma stands only before an unknown word, where it shows that the word starts another phrase.
 */
export function skeletonOf(text: string, amounts: Amount[]): string {
  const plain = text.replace(/[’`´]/g, "'").replaceAll('⁄', '/').replace(/[~!]/g, ',');
  const marked = withAmountsMarked(plain.replace(NOTES, ' , ').replace(SIZE, ' ~ '), amounts);
  const withoutMonth = (found: string, word: string) => (isSurelyMonth(word) ? ' , ' : found);
  const folded = foldCase(marked).replace(DAY_THEN_MONTH, withoutMonth).replace(MONTH_THEN_DAY, withoutMonth);
  const translated = RESPELLINGS.reduce((all, [from, to]) => all.replace(from, to), folded).replace(
    PHRASE,
    (phrase) => ` ${keywordOf(phrase) ?? phrase} `,
  );
  const tokens = (translated.match(TOKEN) ?? []).map((token) =>
    /[\p{L}\d+/@~%¤]/u.test(token) ? token : ',',
  );
  return tokens
    .filter((token, index) => token !== ',' || /^[\p{Ll}\p{Lo}]/u.test(tokens[index + 1] ?? ''))
    .join(' ');
}
