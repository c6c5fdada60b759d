import { Minimatch } from 'minimatch';
import { getDomain } from 'tldts';
import { LarderError } from '../errors.ts';
import {
  normalUrl,
  type QueueOperation,
  type RequestManager,
  type RequestOptions,
} from '../storages/request.ts';
import { absolute, Page } from './page.ts';

const SITES = {
  all: () => '',
  'same-domain': ({ hostname }: URL) => getDomain(hostname) ?? hostname,
  'same-hostname': ({ host }: URL) => host,
  'same-origin': ({ origin }: URL) => origin,
};

export type Strategy = keyof typeof SITES;

/** A glob or a regular expression, perhaps with options for the requests that it matches. */
type Pattern = string | RegExp | (({ glob: string } | { regexp: RegExp }) & Partial<RequestOptions>);

export interface LinkFilter {
  selector?: string;
  /** By default `same-hostname`, or `all` where patterns to include are given. */
  strategy?: Strategy;
  include?: Pattern[];
  exclude?: Pattern[];
}

export interface EnqueueOptions extends LinkFilter, Pick<RequestOptions, 'label' | 'userData'> {
  html?: string;
  /** Links to take as well as, or instead of, those in `html`. */
  urls?: string[];
  /** The page's own address, under Crawlee's name for it or the plain one. */
  baseUrl?: string;
  url?: string;
  /** Crawlee's names for `include`. */
  globs?: Pattern[];
  regexps?: Pattern[];
  limit?: number;
  forefront?: boolean;
  transformRequestFunction?(request: RequestOptions): RequestOptions | false | null | undefined;
}

/** A page's links that pass a filter, each once, in order. */
export function linksOn(page: Page, filter: LinkFilter, more: readonly string[] = []): string[] {
  const passes = linkFilter(filter);
  const references = page.select(filter.selector ?? 'a').map(({ attribs }) => attribs.href);
  const links = new Map<string, string>();
  for (const reference of [...references, ...more]) {
    const link = page.resolve(reference);
    if (link && passes(link, page.url) && !links.has(normalUrl(link))) links.set(normalUrl(link), link);
  }
  return [...links.values()];
}

/** Tells whether a link passes, given the address of the page that it is on. */
export function linkFilter(filter: LinkFilter): (link: string, from: string) => boolean {
  const { include = [], exclude = [] } = filter;
  const strategy = filter.strategy ?? (include.length > 0 ? 'all' : 'same-hostname');
  if (!Object.hasOwn(SITES, strategy))
    throw new LarderError(`There is no strategy "${strategy}". Use ${Object.keys(SITES).join(', ')}.`);
  const siteOf = (url: string) => SITES[strategy](new URL(url));
  const [isIncluded, isExcluded] = [matcherOf(include), matcherOf(exclude)];
  return (link, from) =>
    siteOf(link) === siteOf(from) && !isExcluded(link) && (include.length === 0 || isIncluded(link));
}

export async function enqueueLinks(manager: Pick<RequestManager, 'addRequests'>, options: EnqueueOptions) {
  const {
    html = '',
    urls,
    globs = [],
    regexps = [],
    include = [],
    label,
    userData,
    limit,
    forefront,
  } = options;
  const pageUrl = absolute(options.baseUrl ?? options.url);
  if (!pageUrl) throw new LarderError('enqueueLinks needs the address of the page, as baseUrl.');
  const transform = options.transformRequestFunction ?? ((request) => request);
  const patterns = [...include, ...globs, ...regexps];
  const withOptions = patterns.flatMap((one) =>
    typeof one === 'string' || one instanceof RegExp ? [] : [{ ...one, matches: matcherOf([one]) }],
  );
  const requests = linksOn(new Page(html, pageUrl), { ...options, include: patterns }, urls).flatMap(
    (url) => {
      const {
        label: itsLabel = label,
        userData: itsData = userData,
        method,
        payload,
        headers,
      } = withOptions.find(({ matches }) => matches(url)) ?? {};
      return (
        transform({
          url,
          method,
          payload,
          headers,
          userData: { ...itsData, ...(itsLabel && { label: itsLabel }) },
        }) || []
      );
    },
  );

  // Only the links that are new count towards the limit.
  const processedRequests: QueueOperation[] = [];
  for (let room = limit ?? requests.length; room > 0 && requests.length > 0; ) {
    const added = (await manager.addRequests(requests.splice(0, room), { forefront })).processedRequests;
    processedRequests.push(...added);
    room -= added.filter(({ wasAlreadyPresent }) => !wasAlreadyPresent).length;
  }
  return { processedRequests, unprocessedRequests: [] };
}

function matcherOf(patterns: readonly Pattern[]): (url: string) => boolean {
  const tests = patterns.map((given) => {
    const pattern =
      typeof given === 'string' || given instanceof RegExp
        ? given
        : 'glob' in given
          ? given.glob
          : given.regexp;
    // Unlike `test`, `search` keeps no place between calls.
    if (pattern instanceof RegExp) return (url: string) => url.search(pattern) !== -1;
    const glob = new Minimatch(pattern.trim(), { nocase: true });
    return (url: string) => glob.match(url);
  });
  return (url) => tests.some((matches) => matches(url));
}
