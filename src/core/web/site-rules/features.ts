/**
 * What a price is recognised by. A feature is a short text: `#id`, `.class`, `[itemprop=price]`, `<span`, `label:our price`,
 * `after:incl vat`, `key:price`, `first`, or `~` and a name that a build tool made up.
 */
import type { Element } from 'domhandler';
import { foldCase } from '../../clean/words.ts';
import { PRICE } from '../product/element-names.ts';

const NAMING_ATTRIBUTE =
  /^(?:itemprop|property|name|slot|data-(?:test|qa|auto|cy|e2e|price-type|role|hook|component|widget|ui|name|type|field))/;
const MAX_NAMES = 12;
const MAX_NAME_LENGTH = 80;
const MAX_LABEL_WORDS = 3;

/** Emotion, styled-components, styled-jsx, JSS, Svelte and Astro. */
const GENERATED = /^(?:css|sc|jsx|svelte|astro|emotion)-|^jss\d/;
/** What CSS modules append, as in `Price_amount__x3KqZ` or `price-1aB_c`. */
const MODULE_SUFFIX = /_{2,3}(?=[\w-]{0,7}[A-Z\d])[\w-]{5,8}$/;
const WORD = /^(?:[a-z]{2,}|[A-Z][a-z]{2,}|[A-Z]{2,})(?:[A-Z][a-z]{2,}|[A-Z]{2,4}$)*$/;

/** A name without its numbers and hashes, or nothing if it has no word. */
export function stablePartOf(name: string): string {
  if (GENERATED.test(name)) return '';
  const words = name
    .replace(MODULE_SUFFIX, '')
    .split(/[^\p{L}\d]+/u)
    .map((part) => part.replace(/(?<=^\D{4,})\d+$/, ''))
    .filter(
      (part) =>
        !/\d/.test(part) &&
        (isAboutPrice(part) ||
          /[^ -~]/.test(part) ||
          (WORD.test(part) && (part.length < 5 || /[aeiouy]/i.test(part)))),
    );
  return words.join('').length > 2 ? words.join('-') : '';
}

const wordsOf = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, ' ').toLowerCase();

export const isAboutPrice = (name: string) => PRICE.test(wordsOf(name));

const known = new WeakMap<Element, string[]>();

export function featuresOf(element: Element): string[] {
  let features = known.get(element);
  if (!features) {
    const { id = '', class: classes = '' } = element.attribs;
    const named = (name: string, spell: (stable: string) => string) => {
      const stable = stablePartOf(name.slice(0, MAX_NAME_LENGTH));
      return stable ? [spell(stable)] : name ? [`~${name.slice(0, MAX_NAME_LENGTH)}`] : [];
    };
    features = [
      ...named(id, (stable) => `#${stable}`),
      ...Object.entries(element.attribs).flatMap(([key, value]) =>
        NAMING_ATTRIBUTE.test(key)
          ? named(value, (stable) => `[${key.slice(0, MAX_NAME_LENGTH)}=${stable}]`)
          : [],
      ),
      ...(element.name.includes('-') ? named(element.name, (stable) => `<${stable}>`) : []),
      ...classes.split(/\s+/, MAX_NAMES).flatMap((name) => named(name, (stable) => `.${stable}`)),
    ].slice(0, MAX_NAMES);
    known.set(element, features);
  }
  return features;
}

export function labelFeatures(before: string, after: string): string[] {
  const words = (text: string) => foldCase(text).match(/\p{L}[\p{L}\p{M}]{0,24}/gu) ?? [];
  const label = words(before).slice(-MAX_LABEL_WORDS).join(' ');
  const ending = words(after).slice(0, 2).join(' ');
  return [...(label ? [`label:${label}`] : []), ...(ending ? [`after:${ending}`] : [])];
}

export const isMadeUp = (feature: string) => feature.startsWith('~');

/** How much a feature says about which amount is meant. */
export function weightOf(feature: string): number {
  if (isMadeUp(feature)) return 0;
  if (feature.startsWith('after:')) return 1;
  if (isAboutPrice(feature)) return 4;
  return /^(?:[#[]|label:|key:|first$)/.test(feature) ? 2 : 1;
}

/** Whether these say more of an amount than its place and its style. */
export const namesIt = (features: readonly string[]) =>
  features.some((one) => one !== 'first' && weightOf(one) > 1);
