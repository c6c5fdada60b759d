import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { fetching } from '../../client/fetching.ts';
import { messageOf } from '../../core/errors.ts';
import { type LinkPreview, MOST_LINKS } from '../../core/fetching/watched.ts';
import { type PricePick, rulesAfter } from '../correct/picks.ts';
import { queryClient, useObservable } from '../shared/data.ts';
import { draft, finishedTextOf } from './draft.ts';

export interface PastedRow {
  url: string;
  /** Undefined until the page has come, and for a link that is watched already. */
  preview?: LinkPreview | undefined;
  /** By the collection that it would go to. */
  isWatched: boolean;
  /** The ids of all the collections that watch it, or the page that it redirects to. */
  watchers: string[];
  /** It redirects to the page of another row. */
  isRepeat?: boolean;
}

/** The links whose pages the worker holds for the box. */
let held: string[] = [];

/** Cancels or drops the look-ups of links that have left the box. */
function holdOnly(links: string[]): void {
  const gone = held.filter((url) => !links.includes(url));
  held = links;
  if (gone.length > 0) void fetching.forgetLinks(gone);
}

draft.subscribe(() => draft.get().text.trim() === '' && holdOnly([]));

/** The links in the box, each looked up as soon as it is whole. */
export function usePasted(collectionId: string | undefined) {
  const box = useId();
  const current = useObservable(draft);
  const [picks, setPicks] = useState<(PricePick & { link: string })[]>([]);
  const picksOn = (urls: readonly string[]) => picks.filter(({ link }) => urls.includes(link));
  const { data: read } = useQuery({
    queryKey: ['live', 'pasted text', box, current],
    async queryFn() {
      const [all, finished] = await Promise.all([
        fetching.linksIn(current.text),
        fetching.linksIn(finishedTextOf(current)),
      ]);
      const shown = finished.slice(0, MOST_LINKS);
      if (draft.get() === current) holdOnly(shown);
      return {
        all,
        shown,
        isTyping: all.length > finished.length,
        watchers: await fetching.watchersOf(shown),
      };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    throwOnError: true,
  });
  const links = (read?.shown ?? []).map((url) => {
    const watchers = read?.watchers[url] ?? [];
    return { url, watchers, isWatched: watchers.includes(collectionId ?? '') };
  });
  const shownPicks = picksOn(read?.shown ?? []);
  const pickIds = shownPicks.map(({ id }) => id);
  const pickedRules = () =>
    queryClient.fetchQuery({
      queryKey: ['picked rules', collectionId, pickIds],
      async queryFn() {
        const bySite = await rulesAfter(collectionId, shownPicks);
        return Object.fromEntries([...bySite].map(([site, { rule }]) => [site, rule]));
      },
      gcTime: 0,
    });
  const previews = useQueries({
    queries: links.map(({ url, isWatched }) => ({
      queryKey: ['pasted link', url, box, collectionId, pickIds],
      queryFn: () =>
        pickedRules()
          .then((rules) => fetching.previewLink(url, collectionId, rules))
          .catch(failedPreview),
      enabled: !isWatched,
      gcTime: 0,
    })),
  });

  const pages = links.map(({ url }, index) => pageOfRow(url, previews[index]?.data));
  const { data: pageWatchers } = useQuery({
    queryKey: ['live', 'watchers', pages],
    queryFn: () => fetching.watchersOf(pages),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const rows = links.map(({ url, watchers: own }, index): PastedRow => {
    const watchers = [...own, ...(pageWatchers?.[pages[index] ?? url] ?? [])];
    const isWatched = watchers.includes(collectionId ?? '');
    return { url, watchers, isWatched, preview: isWatched ? undefined : previews[index]?.data };
  });

  return {
    read,
    rows: withRepeats(rows),
    /** The prices that the user has picked on some links' pages. Watch stores their rules. */
    picksOn,
    /** By site, the rules that the picks on the links in the box lead to. */
    pickedRules,
    addPick: (link: string, pick: PricePick) => setPicks((all) => [...all, { ...pick, link }]),
    clearPicks: () => setPicks([]),
    async tryAgain(urls: string[]): Promise<void> {
      await fetching.forgetLinks(urls);
      for (const url of urls) void queryClient.resetQueries({ queryKey: ['pasted link', url] });
    },
  };
}

const pageOfRow = (url: string, preview: LinkPreview | undefined) =>
  preview && preview.kind !== 'failed' ? preview.page : url;

function withRepeats(rows: PastedRow[]): PastedRow[] {
  const pages = new Set(rows.flatMap(({ url, preview }) => (preview?.kind === 'failed' ? [] : url)));
  return rows.map((row) => {
    const page = pageOfRow(row.url, row.preview);
    const isRepeat = page !== row.url && pages.has(page);
    pages.add(page);
    return { ...row, isRepeat };
  });
}

const failedPreview = (error: unknown): LinkPreview => ({
  kind: 'failed',
  outcome: 'interrupted',
  note: messageOf(error),
  status: null,
  hasPage: false,
});
