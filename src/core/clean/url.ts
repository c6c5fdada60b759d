import { cleanText, isMissing } from './text.ts';

const TRACKING_PARAMETER = new RegExp(
  `^(?:${[
    '(?:utm|mtm|hsa|pd_rd|pf_rd|_ga|_branch)_\\w+|pk_(?:campaign|kwd|source|medium|content)',
    '(?:g|d|fb|ms|y|ys|tt|tw|ir|rb_)cl(?:k|ick)?id',
    '[gw]braid|gclsrc|gad_(?:source|campaignid)|srsltid|_ga|_gl|igshid|li_fat_id|epik|_openstat',
    'mc_[ce]id|_hsenc|_hsmi|mkt_tok|_kx|s_kwcid|ef_id|cjevent|awc|sscid|ran(?:mid|eaid|siteid)',
    // `ref=homepage` and `ref=sr_1_3` are referrers, but `ref=A12` is how some shops name a product.
    'ref(?==(?:\\D*$|.*_))|ref_|ref_src|referrer|affiliate_id|aff_id|tracking_?id|spm|scm|_trksid|_trkparms',
    'hash(?==item)|itmmeta|itmprp|amdata|_skw|(?:algo|pdp)_\\w+|curPageLogUid|utparam-url|click_(?:key|sum)',
    'ga_(?:order|search_\\w+|view_type)|otracker\\d?|srno|sp_atk|xptdk|extParam',
    '_pos|_sid|_ss|_psq|_fid|phpsessid|jsessionid',
  ].join('|')})(?:=|$)`,
  'i',
);

/** Amazon names its tracking with words that mean something on other sites, and puts some in the path. */
const AMAZON = /(?:^|\.)amazon\.[a-z.]{2,6}$/;
const AMAZON_TRACKING = /^(?:qid|sr|dib|dib_tag|crid|sprefix|keywords|tag|content-id|_encoding)=/;

const WEB_ADDRESS = /^(?:https?:)?\/\//i;
const NOT_A_PLACE = /^(?:javascript:|about:|#(?![/!]))/i;
/** A list of addresses in a CSV cell, of which the first counts. */
const PRINTED_LIST = /^\[['"]([^'"]+)['"].*\]$/;
const PROSE = /^[^/?]* /;
/** Its path has no dot segments, and no characters that parsing would escape. */
const PLAIN_ADDRESS = /^https?:\/\/(?:(?!xn--)[a-z\d-]+\.)+[a-z]+(?:\/[\w~-][\w.~-]*|\/$)+$/;

/** A quick test that most clean addresses pass. */
export function isCleanUrl(text: string): boolean {
  return text.length < 2000 && PLAIN_ADDRESS.test(text);
}

/**
 * One spelling for one page: no tracking, default port or plain anchor, and a sorted query.
 * A relative or scheme-less address is tidied in the same way and stays as incomplete as it came.
 */
export function cleanUrl(text: string): string | undefined {
  if (isCleanUrl(text)) return text;
  const address = cleanText(text).replace(PRINTED_LIST, '$1').replaceAll('&amp;', '&');
  if (isMissing(address) || NOT_A_PLACE.test(address)) return undefined;
  if (!WEB_ADDRESS.test(address)) return (!PROSE.test(address) && tidy(address, false)) || undefined;
  const url = parse(address);
  return url && tidy(url.href, AMAZON.test(url.hostname));
}

/** The host without `www.`, or null for an address that is not absolute. */
export function hostOf(url: string): string | null {
  const host = parse(url.trim())?.hostname;
  return host?.replace(/^www\.(?=.*\.)|\.$/g, '') || null;
}

function parse(address: string): URL | undefined {
  if (!WEB_ADDRESS.test(address)) return undefined;
  try {
    return new URL(address.startsWith('//') ? `https:${address}` : address);
  } catch {
    return undefined;
  }
}

function tidy(address: string, amazon: boolean): string {
  const [, path = '', query = '', anchor = ''] =
    /^([^?#]*)\??([^#]*)(.*)$/.exec(escapesUnified(address)) ?? [];
  const kept = query
    .split('&')
    .filter((pair) => pair && !TRACKING_PARAMETER.test(pair) && !(amazon && AMAZON_TRACKING.test(pair)))
    .sort(byName);
  const place = path.replace(amazon ? /\/ref=.*/ : /;jsessionid=.*/i, '');
  return `${place}${kept.length > 0 ? `?${kept.join('&')}` : ''}${isRoute(anchor) ? anchor : ''}`;
}

/** `%2f` and `%2F` are the same character. */
function escapesUnified(address: string): string {
  return address.replace(/%[\da-f]{2}/gi, (escaped) => escaped.toUpperCase());
}

/** Values of one name keep their order, which can matter to the site. */
function byName(a: string, b: string): number {
  const [[first = ''], [second = '']] = [a.split('=', 1), b.split('=', 1)];
  return Number(first > second) - Number(first < second);
}

/** An anchor that selects a page or a variant, such as `#/shoes/1`, `#!shoes` or `#sku=1`. */
function isRoute(anchor: string): boolean {
  return /^#[/!]./.test(anchor) || /^#(?:variant|variation|sku|pid|id|colou?r|size)\w*=/i.test(anchor);
}
