/** What the names of files say about saved pages. */

/** The usual name of their collection, and of their recipe. */
export const SAVED_PAGES = 'Saved pages';

const PAGE_ENDING = /\.(?:x?html?|shtml)(?:\.gz)?$/i;
const DATA_ENDING =
  /\.(?:json|jsonl|ndjson|jl|csv|tsv|txt|log|xml|rss|xls[xm]?|ods|parquet|db|sqlite3?|zip)(?:\.gz)?$/i;

/** Browsers add a word for "files", in the user's language, to the page's name. */
const PARTS_FOLDER =
  /^(.+?)[_.-](?:files?|dateien|fichiers|archivos|arquivos|ficheiros|fitxers|bestanden|filer|pliki|soubory|tiedostot|dosyalar|elemei|fajlovi|datoteke)$/i;
const ONLY_IN_PARTS = /(?:^saved_resource|\.(?:css|download)$)/;

export const isNamedAsPage = (name: string) => PAGE_ENDING.test(name);

/** A web page under such a name is a server's error page, or a table that only pretends to be a workbook. */
export const isNamedAsData = (name: string) => DATA_ENDING.test(name);

/**
 * Tells the files that "Web page, complete" saves beside a page. A scraper may have a folder `json_files` too, so it
 * takes the page itself, or a file that only a browser would have put there.
 */
export function pagePartsAmong(names: readonly string[]): (name: string) => boolean {
  const pages = new Set(names.filter(isNamedAsPage).map((name) => name.replace(PAGE_ENDING, '')));
  const folders = new Set<string>();
  for (const name of names) {
    const isTelling = ONLY_IN_PARTS.test(name.slice(name.lastIndexOf('/') + 1));
    for (const folder of foldersOf(name)) {
      const page = PARTS_FOLDER.exec(folder)?.[1];
      const isInside = name.lastIndexOf('/') === folder.length;
      if (page !== undefined && (pages.has(page) || (isTelling && isInside))) folders.add(folder);
    }
  }
  return (name) => folders.size > 0 && foldersOf(name).some((folder) => folders.has(folder));
}

const foldersOf = (name: string) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
