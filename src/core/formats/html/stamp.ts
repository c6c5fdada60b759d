/**
 * A page with its address and time in a first comment, laid out as SingleFile's. The byte-order mark overrides any
 * encoding that the page declares. The bookmarklet carries this function as text, so it must use nothing else.
 */
export function stampPage(html: string, url: string, time: number): string {
  return `\ufeff<!--\n Page saved with Larder\n url: ${url}\n saved date: ${new Date(time).toISOString()}\n-->\n${html}`;
}
