/** What a page's authors called its elements, in classes, ids and the attributes that their tests use. */
import type { Element } from 'domhandler';

const NAMING =
  /^(?:class|id|itemprop|data-(?:test|qa|auto|cy|price-type|role|hook|component|widget|ui|name))/;
const MAX_LENGTH = 400;
/** A class such as `has-old-price` names something in the element, and not the element. */
const OF_CONTENTS = /(?<= |--)(?:has|with)[-_A-Z]\S*/g;

const known = new WeakMap<Element, string>();

/** The tag and the names, as lower-case words: `<b class="oldPrice_2">` gives `b old price`. */
export function namesOf(element: Element): string {
  let names = known.get(element);
  if (names === undefined) {
    let given = '';
    for (const key in element.attribs) if (NAMING.test(key)) given += ` ${element.attribs[key]}`;
    names = `${element.name} ${given.slice(0, MAX_LENGTH).replace(OF_CONTENTS, '')}`
      .replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, ' ')
      .toLowerCase();
    known.set(element, names);
  }
  return names;
}

/** Finds any of the comma-separated terms in {@link namesOf}. A `*` stands for any letters, a space for one or none. */
export function nameList(terms: string): RegExp {
  const patterns = terms.split(/,\s*/).map((term) => {
    const letters = term.replaceAll('*', '').replaceAll(' ', ' ?');
    return `${term.startsWith('*') ? '' : '\\b'}${letters}${term.endsWith('*') ? '' : '\\b'}`;
  });
  return new RegExp(patterns.join('|'));
}
