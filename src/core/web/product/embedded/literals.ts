/** Reads the object literals in JavaScript without running it, in one pass. Whatever is not a literal is left out. */

/** Numbers keep their spelling, since `20.00` is in units where `2000` may be in cents. */
export type Literal = string | Literal[] | Fields;
export type Fields = Map<string, Literal>;

interface Open {
  container: Fields | Literal[];
  key?: string;
  /** What has been read since the last comma or colon. One token alone is a value. */
  value?: Literal;
  tokens: number;
}

const MAX_DEPTH = 60;
/** A variable is read at each use, and no name or price is longer. */
const MAX_VARIABLE_LENGTH = 300;
const TOKEN = /[{}[\]:,;"'`]|\/[/*]|[\w$.!-]+|[^\s\w]/g;
const PRIMITIVE = /^(?:-?[\d.]+|true|false)$/;
const MINIFIED: Record<string, string> = { '!0': 'true', '!1': 'false' };
const STRING_END = { '"': /["\\\n]/g, "'": /['\\\n]/g, '`': /[`\\]/g };
const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|([\s\S]))/gi;

/** The outermost literals, with those in strings that hold JSON, as in `JSON.parse("…")`. */
export function literalsIn(
  code: string,
  wanted: RegExp,
  variables?: ReadonlyMap<string, string>,
  nesting = 0,
): Literal[] {
  const found: Literal[] = [];
  const stack: Open[] = [];
  let tooDeep = 0;
  const take = (value: Literal | undefined) => {
    const open = stack.at(-1);
    // A literal that is part of an expression, such as a call's argument, belongs to nothing around it.
    if (
      typeof value === 'object' &&
      (!open || open.tokens > 0 || (open.container instanceof Map && open.key === undefined))
    )
      found.push(value);
    if (!open) return;
    open.tokens++;
    open.value = value;
  };
  const variable = (name: string) => {
    const value = variables?.get(name);
    return value && value.length <= MAX_VARIABLE_LENGTH ? unescaped(value) : undefined;
  };

  for (let place = 0; place < code.length; ) {
    TOKEN.lastIndex = place;
    const token = TOKEN.exec(code)?.[0];
    if (token === undefined) break;
    place = TOKEN.lastIndex;
    const open = stack.at(-1);
    if (token === '"' || token === "'" || token === '`') {
      const end = endOfString(code, place, STRING_END[token]);
      const text = unescaped(code.slice(place, end));
      const holdsJson = nesting < 2 && text.includes('{"') && wanted.test(text);
      take(holdsJson ? literalsIn(text, wanted, undefined, nesting + 1) : text);
      place = end + 1;
    } else if (token === '//' || token === '/*') {
      place = code.indexOf(token === '//' ? '\n' : '*/', place) + (token === '//' ? 1 : 2);
      if (place < TOKEN.lastIndex) break;
    } else if (token === '{' || token === '[') {
      if (stack.length < MAX_DEPTH) stack.push({ container: token === '{' ? new Map() : [], tokens: 0 });
      else tooDeep++;
    } else if (token === '}' || token === ']') {
      if (tooDeep > 0) tooDeep--;
      else if (open) take(store(stack.pop() ?? open));
    } else if (open && (token === ',' || token === ';')) store(open);
    else if (open && token === ':' && open.key === undefined) {
      open.key = typeof open.value === 'string' ? open.value : '';
      open.tokens = 0;
    } else {
      const word = Object.hasOwn(MINIFIED, token) ? MINIFIED[token] : token;
      take(open?.key === undefined || PRIMITIVE.test(word ?? '') ? word : variable(token));
    }
  }
  return found;
}

function store(open: Open): Fields | Literal[] {
  const { container, key, value, tokens } = open;
  if (value !== undefined && tokens === 1) {
    if (Array.isArray(container)) container.push(value);
    else if (key !== undefined) container.set(key, value);
  }
  open.key = open.value = undefined;
  open.tokens = 0;
  return container;
}

/** A quote in a regular expression opens no string, so a string ends with its line. */
function endOfString(code: string, start: number, stop: RegExp): number {
  for (stop.lastIndex = start; stop.test(code); stop.lastIndex++)
    if (code[stop.lastIndex - 1] !== '\\') return stop.lastIndex - 1;
  return code.length;
}

function unescaped(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(ESCAPE, (_, wide?: string, narrow?: string, plain = '') => {
    const code = wide ?? narrow;
    return code ? String.fromCharCode(Number.parseInt(code, 16)) : /[nrt]/.test(plain) ? ' ' : plain;
  });
}
