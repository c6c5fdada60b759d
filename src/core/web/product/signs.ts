import { type Sign, signSpelled, signsIn } from '../../clean/currency.ts';

/** From the closest bond between a sign and a number to the loosest. */
const GAPS = ['', '.', ' ', '. ', ': ', '\t', '.\t', '\n', '.\n'];
const DOLLAR_COUNTRY = /\b(?:US|AU|CA|C|CDN|NZ|HK|SG|NT|MX|R)\s$/;
/** A currency's name follows its amount. Before a number, "Peso" is a weight. */
const SPELLED_OUT = /^(?![Ee]uro)\p{L}\p{Ll}{3,}$/u;
const NEXT_NUMBER = /^(\.?\s?)\d[\d.,]*(?: \d{3}[\d.,]*)?/;

/** The currency signs in a page's text, and the numbers that they go with. */
export class Signs {
  readonly #starting = new Map<number, Sign>();
  readonly #ending = new Map<number, Sign>();

  constructor(private readonly text: string) {
    for (const sign of signsIn(text).map((one) => withCountry(one, text))) {
      // In "per pc" of some languages, the unit is spelled like a currency.
      if (/\/\s?[a-z]+$/.test(text.slice(Math.max(sign.start - 2, 0), sign.end))) continue;
      this.#starting.set(sign.start, sign);
      if (!SPELLED_OUT.test(text.slice(sign.start, sign.end))) this.#ending.set(sign.end, sign);
    }
  }

  /** The sign just before a place, if it starts no earlier than `free`. */
  before(place: number, free: number): Sign | undefined {
    for (const gap of GAPS) {
      const sign = this.#ending.get(place - gap.length);
      if (sign && sign.start >= free && this.text.endsWith(gap, place)) return sign;
    }
    return undefined;
  }

  after(place: number): Sign | undefined {
    return this.#starting.get(/\s/.test(this.text.charAt(place)) ? place + 1 : place);
  }

  /** A sign between two numbers goes with the nearer, or else with the one that has no other. */
  isSuffixOf({ signs: [prefix], end }: { signs: Sign[]; end: number }, sign: Sign): boolean {
    const gap = this.text.slice(end, sign.start);
    const next = NEXT_NUMBER.exec(this.text.slice(sign.end, sign.end + 20));
    // The code of `$12 CAD` says which dollar.
    if (prefix)
      return !next && gap !== '\n' && sign.codes.length === 1 && prefix.codes.includes(sign.codes[0] ?? '');
    if (!next) return true;
    const [ours, theirs] = [GAPS.indexOf(gap), GAPS.indexOf(next[1] ?? '')];
    return ours === theirs ? this.after(sign.end + next[0].length) !== undefined : ours < theirs;
  }
}

/** `US $` is one sign. */
function withCountry(sign: Sign, text: string): Sign {
  const before = text.slice(Math.max(sign.start - 5, 0), sign.start);
  const country = text[sign.start] === '$' ? DOLLAR_COUNTRY.exec(before)?.[0] : undefined;
  const whole = country && signSpelled(`${country.trim()}$`);
  return whole ? { ...whole, start: sign.start - country.length, end: sign.end } : sign;
}
