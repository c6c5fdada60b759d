/** What the names of files say about saved pages. */

/** The usual name of their collection, and of their recipe. */
export const SAVED_PAGES = 'Saved pages';

/** The problem of a page that gives no record. */
export const NO_PRODUCT = 'No product was found on the page';

const PAGE_ENDING = /\.(?:x?html?|shtml)(?:\.gz)?$/i;
const DATA_ENDING =
  /\.(?:json|jsonl|ndjson|jl|csv|tsv|txt|log|xml|rss|xls[xm]?|ods|parquet|db|sqlite3?|zip)(?:\.gz)?$/i;

/** Browsers add a word for "files", in the user's language, to the page's name. */
const PARTS_FOLDER =
  /^(.+?)[_.-](?:files?|dateien|fichiers|archivos|arquivos|ficheiros|fitxers|bestanden|filer|pliki|soubory|tiedostot|dosyalar|elemei|fajlovi|datoteke)$/i;
const ONLY_IN_PARTS = /\/saved_resource[^/]{0,20}$|\.(?:css|download)$/;

export const isNamedAsPage = (name: string) => PAGE_ENDING.test(name);

/** A web page under such a name is a server's error page, or a table that only pretends to be a workbook. */
export const isNamedAsData = (name: string) => DATA_ENDING.test(name);

/**
 * Tells the files that "Web page, complete" saves beside a page. A scraper may have a folder `json_files` too, so it
 * takes the page itself. Without that, a file that browsers put there speaks for all but the data and the pages.
 */
export function pagePartsAmong(names: readonly string[]): (name: string) => boolean {
  const pages = new Set(names.filter(isNamedAsPage).map((name) => name.replace(PAGE_ENDING, '')));
  const [folders, likely] = [new Set<string>(), new Set<string>()];
  for (const name of names) {
    const isTelling = ONLY_IN_PARTS.test(name);
    for (const folder of foldersOf(name)) {
      const page = PARTS_FOLDER.exec(folder)?.[1];
      const isInside = name.lastIndexOf('/') === folder.length;
      if (page === undefined) continue;
      if (pages.has(page)) folders.add(folder);
      else if (isTelling && isInside) likely.add(folder);
    }
  }
  const isIn = (some: Set<string>, name: string) =>
    some.size > 0 && foldersOf(name).some((one) => some.has(one));
  const mayHoldItems = (name: string) =>
    (isNamedAsData(name) || isNamedAsPage(name)) && !ONLY_IN_PARTS.test(name);
  return (name) => isIn(folders, name) || (isIn(likely, name) && !mayHoldItems(name));
}

const foldersOf = (name: string) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
