import { textContent } from 'domutils';
import { decodeHTMLStrict } from 'entities';
import { jsonrepair } from 'jsonrepair';
import { cleanText } from '../../clean/text.ts';
import { isRecord, parseJson } from '../../formats/json/parse.ts';
import type { RawRecord } from '../../values.ts';
import type { Page } from '../page.ts';
import { Thing, termOf } from './thing.ts';

/** The cost of repairs grows faster than the text. */
const MAX_REPAIR_LENGTH = 50_000;
const WRAPPING = /<!--|-->|<!\[CDATA\[|\]\]>/g;
/** A template may print `24.990` or `12,99` unquoted, and as JSON these would be 24.99 and 12. */
const BARE_PRICE = /(price"\s*:\s*)(\d[\d.,]*\d)(?=\s*(?:[}\]"]|,(?!\d)))/gi;

/** The outermost items in a page's JSON-LD, with references by `@id` tied to their items. */
export function jsonLdOn(page: Page): Thing[] {
  const definitions = new Map<unknown, Thing>();
  const references = new Map<Thing, unknown>();

  function thingOf(node: RawRecord): Thing {
    const thing = new Thing(
      [node['@type']].flat().flatMap((type) => (typeof type === 'string' ? termOf(type) : [])),
    );
    for (const [name, values] of Object.entries(node)) {
      for (const value of membersOf(values)) {
        if (isRecord(value)) thing.add(name, thingOf(value));
        else if (value !== null) thing.add(name, () => plain(String(value)));
      }
    }
    const id = node['@id'];
    if (Object.keys(node).every((name) => name === '@id' || name === '@type')) references.set(thing, id);
    else if (id && !definitions.has(id)) definitions.set(id, thing);
    return thing;
  }

  const blocks = page.select('script[type*="ld+json" i]').map((script) => parseBlock(textContent(script)));
  const things = membersOf(blocks).filter(isRecord).map(thingOf);
  for (const [reference, id] of references) reference.definition = definitions.get(id);
  return things;
}

function membersOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(membersOf);
  const inner = isRecord(value) ? (value['@value'] ?? value['@list'] ?? value['@set']) : undefined;
  return inner === undefined ? [value] : membersOf(inner);
}

/** Some templates escape a text that was escaped already. */
const plain = (text: string) => cleanText(decodeHTMLStrict(decodeHTMLStrict(text)));

function parseBlock(script: string): unknown {
  const bare = script.replace(WRAPPING, '');
  const decoded = bare.includes('"') ? bare : decodeHTMLStrict(bare);
  // Ending at a bracket also keeps a repair from completing a price that was cut short.
  const end = Math.max(decoded.lastIndexOf('}'), decoded.lastIndexOf(']')) + 1;
  const json = decoded.slice(decoded.search(/[{[]/), end).replace(BARE_PRICE, '$1"$2"');
  return parseJson(json.replace(/\p{Cc}/gu, ' ')) ?? repaired(json);
}

function repaired(json: string): unknown {
  if (json.length > MAX_REPAIR_LENGTH) return undefined;
  try {
    // The brackets make a list of objects that merely follow one another.
    return parseJson(jsonrepair(`[${json}]`));
  } catch {
    return undefined;
  }
}
