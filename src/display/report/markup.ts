/** Builds HTML in which every value is text, unless it is markup that was built here. */
import { displayable } from '../text.ts';

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = string | Markup | false | undefined | Part[];

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join('');
  return displayable(part || '').replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
}

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

export const markup = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(strings.map((string, index) => string + sourceOf(parts[index])).join(''));
