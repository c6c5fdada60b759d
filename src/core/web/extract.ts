import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import type { FieldRule, Rules } from '../fetching/fetcher.ts';
import type { RawRecord } from '../values.ts';
import type { Page } from './page.ts';
import { currentText } from './visible-text.ts';

const ADDRESS_ATTRIBUTE = /^(?:data-)?(?:href|src)$/;

export interface Extracted {
  record: RawRecord;
  /** The element that `each` matched. */
  scope?: Element;
}

/** The records that CSS rules find on a page. One with no values is dropped. */
export function extract(page: Page, { each, fields }: Rules): Extracted[] {
  return (each ? page.select(each) : [undefined])
    .map((scope) => ({
      record: Object.fromEntries(fields.map((field) => [field.name, fieldIn(page, scope, field)])),
      scope,
    }))
    .filter(({ record }) => hasValue(record));
}

export const hasValue = (record: RawRecord) => Object.values(record).some((value) => value !== null);

function fieldIn(page: Page, scope: Element | undefined, field: FieldRule): string | string[] | null {
  const matches = field.selector.trim() ? page.select(field.selector, scope) : scope ? [scope] : [];
  const values = (field.list ? matches : matches.slice(0, 1)).flatMap(
    (element) => valueIn(page, element, field.attribute?.toLowerCase()) || [],
  );
  return field.list && values.length > 0 ? values : (values[0] ?? null);
}

function valueIn(page: Page, element: Element, attribute: string | undefined): string | undefined {
  if (attribute) {
    const value = Object.hasOwn(element.attribs, attribute) ? element.attribs[attribute]?.trim() : undefined;
    return (ADDRESS_ATTRIBUTE.test(attribute) && page.resolve(value)) || value;
  }
  if (element.name === 'meta') return element.attribs.content?.trim();
  return element.name === 'script' ? textContent(element).trim() : currentText(element);
}
