/** What passes between the bookmarklet and Larder. Any site can send it, so only the browser's word on its origin counts. */
import { LarderError } from '../../core/errors.ts';
import type { PageSource } from '../../core/web/site-rules/choice.ts';

// Bookmarks outlive releases, so these never change.
export const SAVE_ROUTE = '#/save';
export const READY = 'larder:ready';
export const PAGE = 'larder:page';

const MAX_HTML_LENGTH = 10_000_000;
const MAX_URL_LENGTH = 8000;

export interface ArrivedPage extends Required<PageSource> {
  origin: string;
}

/** Undefined for a message about something else. Throws for a page that is refused. */
export function pageIn(
  { data, origin }: { data: unknown; origin: string },
  time: number,
): ArrivedPage | undefined {
  const { type, html, url }: Record<string, unknown> = Object(data);
  if (type !== PAGE) return undefined;
  if (!/^https?:\/\//.test(origin)) throw new LarderError('It did not come from a web site.');
  if (
    typeof html !== 'string' ||
    typeof url !== 'string' ||
    url.length > MAX_URL_LENGTH ||
    !URL.canParse(url)
  )
    throw new LarderError(`What ${origin} sent is not a page.`);
  if (html.length > MAX_HTML_LENGTH) throw new LarderError(`The page from ${origin} is larger than 10 MB.`);
  const { href } = new URL(url);
  if (!href.startsWith(`${origin}/`))
    throw new LarderError(`It came from ${origin}, but claims another site's address.`);
  return { html, url: href, origin, time };
}
