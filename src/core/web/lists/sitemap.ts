import { Parser } from 'htmlparser2';
import { LarderError } from '../../errors.ts';

export interface Location {
  text: string;
  isSitemap: boolean;
}

export const isSitemap = (text: string) =>
  /^\s*</.test(text) && /<(?:\w+:)?(?:urlset|sitemapindex)[\s>]/.test(text.slice(0, 4096));

/** A sitemap's pages, or an index's sitemaps. The `<loc>` of an image or a video lies deeper. */
export function locationsIn(xml: string): Location[] {
  const locations: Location[] = [];
  const path: string[] = [];
  let text = '';
  const parser = new Parser(
    {
      onopentag(name) {
        if (path.push(name.slice(name.indexOf(':') + 1)) > 20) throw new LarderError('It is not a sitemap.');
        text = '';
      },
      ontext(piece) {
        text += piece;
      },
      onclosetag(_, isImplied) {
        const isLocation = path.length === 3 && path[2] === 'loc';
        if (isImplied && path.length === 1)
          throw new LarderError('The sitemap is cut off. Download it again.');
        if (isLocation) locations.push({ text: text.trim(), isSitemap: path[1] === 'sitemap' });
        path.pop();
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return locations;
}
