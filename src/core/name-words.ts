/** What a file's name and folders say of where it comes from. */
import { dateInName } from './clean/date-in-name.ts';
import { memoized } from './clean/memo.ts';
import { isWeekday, monthNamed } from './clean/month-names.ts';
import { foldCase } from './clean/words.ts';
import { withoutCopyMarks, withoutExtension } from './file-names.ts';
import { says } from './propose/labels.ts';

/** Words that say what a file is or when it was made, and not whose it is. */
const COMMONPLACE = new Set(
  `all and at of the for from to product products item items listing listings offer offers price prices pricelist
  list catalog catalogue inventory stock feed data dataset datasets dump dumps export exports exported output
  outputs out result results scrape scrapes scraped scraper scraping crawl crawls snapshot snapshots run runs job
  file files log logs report table sheet book untitled download downloads desktop documents home tmp temp folder
  archive backup raw clean cleaned merged full complete partial page pages part chunk batch copy kopie copie copia
  new old older newer latest last current previous next final first second third fourth early earlier late later
  before after today yesterday tomorrow morning noon afternoon evening night am pm daily weekly monthly hour day
  week month year date dt wk kw cw st nd rd th utc gmt mon tue wed thu fri sat sun fixed fix corrected correction update updated
  revised retry rerun again test sample sale promo deals clearance blackfriday cybermonday xmas christmas easter
  soldes rebajas saldi angebote
  one two three csv tsv json jsonl xlsx xml parquet gz zip storage default main
  preise preisliste produkte artikel daten neu alt precios productos datos prix produits prezzi prodotti precos
  produtos prijzen producten ceny produkty`.split(/\s+/),
);
/** A fixed limit for dates in names, so that comparing names does not depend on the clock. */
const LAST_DATE = Date.UTC(2100, 0);
/** A host, a numbered shop, or any other run of letters and digits. */
const WORD =
  /[\p{L}\d][\p{L}\d-]*(?:\.\p{L}{2,})+(?![\p{L}\d])|(?:shop|store|site)[-_ ]\d\d?(?![-.]?\d)|[\p{L}\p{M}\d]+/giu;
const RANDOM =
  /\p{L}\d+\p{L}|^\d+\p{L}+\d|\p{Ll}\p{Lu}{2}|\p{Lu}{2}\p{Ll}\p{Lu}|(?:\p{Ll}\p{Lu}.?){2}|^tmp./u;

/** The words that may name a shop: no dates, counters, ids or generic words. */
const wordsIn = memoized((path): string[] => {
  const text = withoutExtension(withoutCopyMarks(path)).replace(/[^/=]+=/g, '');
  const words = text.split(/\d{3,}/).flatMap((piece) => piece.match(WORD) ?? []);
  const random =
    text.match(/[\p{L}\d]+/gu)?.filter((token) => RANDOM.test(token.replace(/\d{6,}.*/, ''))) ?? [];
  return words.filter((word) => {
    const letters = foldCase(word.replace(/\d+/g, ''));
    const isCode =
      letters.length === 0 ||
      (letters.length === 1 && letters.length < word.length) ||
      /^[tzvq]$/.test(letters);
    return (
      !isCode &&
      !COMMONPLACE.has(letters) &&
      !monthNamed(letters) &&
      !namesItsWeekday(letters, path) &&
      !random.some((id) => id.includes(word))
    );
  });
});

/** Freitag is a shop's name, unless the file is of a Friday or has no date to tell by. */
function namesItsWeekday(word: string, path: string): boolean {
  if (!isWeekday(word)) return false;
  const date = dateInName(path, LAST_DATE);
  return !date || date.isGuess || Object.values(date.readings).some((day) => isWeekday(word, day));
}

/** The same for the files that one scraper writes for one shop. */
export const labelOfPath = (path: string) => [...new Set(wordsIn(path).map(foldCase))].join(' ');

/** The words of one path that another lacks. */
export function wordsOnlyIn(path: string, other: string): string[] {
  const others = new Set(wordsIn(other).map(foldCase));
  return [...new Set(wordsIn(path))].filter((word) => !others.has(foldCase(word)));
}

export function mentions(path: string, source: string): boolean {
  const [wanted, present] = [wordsIn(`${source}.x`), new Set(wordsIn(path).map(foldCase))];
  return wanted.length > 0 && wanted.every((word) => present.has(foldCase(word)));
}

/** The source in a folder such as `source=a.example`, as a partitioned dataset has them. */
export function partitionSourceOf(path: string): string | undefined {
  const [, , value] =
    [...path.matchAll(/([^/=]+)=([^/]+)\//g)].findLast(([, key = '']) => says(key.toLowerCase(), 'source')) ??
    [];
  if (value === undefined || value === '__HIVE_DEFAULT_PARTITION__') return undefined;
  return value.replace(
    /(?:%[\da-f]{2})+/gi,
    (escaped) => new URLSearchParams(`_=${escaped}`).get('_') ?? escaped,
  );
}

/** The item that a file of nothing but dates and prices is about: its name, or its folder's if that says more. */
export function itemNameIn(path: string, now: number): string {
  const [name = '', folder = ''] = withoutExtension(withoutCopyMarks(path)).split('/').reverse();
  const telling =
    wordsIn(`${name}.x`).length === 0 && !/^\d+$/.test(name) && wordsIn(`${folder}.x`).length > 0
      ? folder
      : name;
  const date = dateInName(telling, now);
  const at = date && !date.isGuess ? foldCase(telling).indexOf(date.written) : -1;
  const rest =
    at < 0
      ? telling
      : telling.slice(0, at) + (date?.clock ? '' : telling.slice(at + (date?.written.length ?? 0)));
  return rest.replace(/^[\s._-]+|[\s._-]+$/g, '');
}

export const pathOf = ({ name, folder }: { name: string; folder?: string }) =>
  folder ? `${folder}/${name}` : name;
