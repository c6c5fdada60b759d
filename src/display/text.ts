/** Text with links and emphasis, which the screen, a saved page and a workbook each render in their own way. */

/** A place in the app. A path is within the collection, unless it starts with a slash. */
export type Target = { sql: string } | { path: string };

export interface Span {
  text: string;
  to?: Target;
  style?: 'strong' | 'muted' | 'badge' | 'drop' | 'rise';
  /** It only leads somewhere, and so is left out of a saved report. */
  isNavigation?: boolean;
}

export type Text = (string | Span)[];

/** Joins the parts that are there. */
export function joined(parts: (Text | false)[], separator = ' ', last = separator): Text {
  const all = parts.filter((part): part is Text => part !== false && part.length > 0);
  return all.flatMap((part, index) =>
    index === 0 ? part : [index === all.length - 1 ? last : separator, ...part],
  );
}

/** Scraped text must not reverse the words around it, or hold characters that cannot be shown. */
export const displayable = (text: string) =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[\u202a-\u202e\u2066-\u2069\ufffe\uffff]/g, '');

export const spansOf = (text: Text): Span[] =>
  text.map((part) => (typeof part === 'string' ? { text: part } : part));

export const plainTextOf = (text: Text) =>
  displayable(
    spansOf(text)
      .map((span) => (span.isNavigation ? '' : span.text))
      .join(''),
  ).trim();
